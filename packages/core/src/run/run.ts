import { z } from "zod";
import { demandSchema, planSchema } from "../case/plan";
import { storedTagsSchema } from "../case/tags";
import { transcriptSchema } from "../case/transcript";
import { scoreSchema } from "../judge/score";
import { callSchema } from "../ledger/call";
import { totalsSchema } from "../ledger/totals";
import { producerSettingsSchema } from "../models/producer-settings";
import { draftSchema } from "../targets/draft";
import { claimSchema } from "../verifiers/claims/claim";
import { findingSchema } from "../verifiers/finding";
import { unsourcedSchema } from "../verifiers/unsourced/find-unsourced";

export const runStatusSchema = z.enum(["queued", "running", "finished", "cancelled"]);
export const verdictSchema = z.enum(["passed", "failed", "inconclusive"]);

export const runFileSchema = z.object({
  path: z.string().describe("Inside the workspace."),
  size: z.int().describe("In bytes."),
  writtenBy: z
    .enum(["model", "pipeline", "outside"])
    .describe("`pipeline`: saved for a producer that has no tools."),
});

/** What a list shows of a run. */
export const runHeadSchema = z.object({
  id: z.string(),
  caseId: z.string().nullable().describe("The id that the case came with."),
  status: runStatusSchema,
  verdict: verdictSchema.nullable().describe("Null until the run has finished, and for a cancelled one."),
  reason: z.string().nullable().describe("The verdict's reason in one sentence."),
  cause: z
    .string()
    .nullable()
    .describe(
      "What kept the run from passing: a verifier's id, `score`, a fault, or `unchecked` where the pass was not earned.",
    ),
  caveat: z
    .string()
    .nullable()
    .describe("Says so when the run is not judged, and when its task makes no demand either."),
  score: z.number().nullable().describe("The delivered draft's composite, from 0 to 10."),
  producer: z.string().nullable(),
  variant: z.string().nullable().describe("The id of the suite's variant that worded it."),
  judge: z.string().nullable(),
  tags: storedTagsSchema,
  usage: totalsSchema,
});

export const runSchema = runHeadSchema.extend({
  panel: z.array(z.string()).describe("The judges that vote beside `judge`."),
  warnings: z
    .array(z.string())
    .describe("What weakens the judging, such as a judge of the producer's family."),
  task: z.string(),
  asIs: z.boolean().describe("True where the prompt was sent exactly as written, and no draft was repaired."),
  model: z.string().nullable().describe("The model behind a producer that is a suite's target."),
  producerSettings: producerSettingsSchema.describe("Those that were set."),
  retrieved: draftSchema.shape.context
    .unwrap()
    .describe("The context that a service gave with the delivered draft."),
  planner: z.string().nullable().describe("The model that was asked about demands that the rules left."),
  plan: planSchema.omit({ demands: true, replaced: true, material: true }),
  demands: z.array(demandSchema).describe("What the task and the system prompt ask for, and what checks it."),
  output: z.string().nullable().describe("The delivered draft's reply, without its thinking."),
  draft: z.int().nullable().describe("The number of the delivered draft."),
  files: z.array(runFileSchema).describe("The delivered draft's files."),
  findings: z.array(findingSchema).describe("On the delivered draft."),
  claims: z.array(claimSchema).describe("Made in the delivered draft."),
  unsourced: z
    .array(unsourcedSchema)
    .describe(
      "With context or tool results: the delivered draft's figures, dates and ids that stand in none of them, nor in the task.",
    ),
  transcript: transcriptSchema
    .nullable()
    .describe(
      "The messages, tool calls and results behind the delivered draft. Null where they are not known.",
    ),
  judgement: scoreSchema.nullable().describe("What is behind `score`."),
  calls: z.array(callSchema),
});

export type RunStatus = z.infer<typeof runStatusSchema>;
export type RunFile = z.infer<typeof runFileSchema>;
export type Run = z.infer<typeof runSchema>;
