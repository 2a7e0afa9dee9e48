import { caseSchema } from "@crosscheck/core/case/case";
import { mostJudges } from "@crosscheck/core/judge/panel";
import { rubricSchema } from "@crosscheck/core/judge/rubric";
import { givenUsageSchema } from "@crosscheck/core/ledger/given-usage-schema";
import { spendingSchema } from "@crosscheck/core/ledger/spending";
import { limits } from "@crosscheck/core/limits";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import { type RunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { z } from "zod";
import { modelIdSchema } from "../platform/model-id-schema";
import { recordedEventSchema, tokenCounts } from "./recorded-event";
import { recordedPlanSchema } from "./recorded-plan";

export interface RecordedRun {
  projectId: string;
  batchId: string | null;
  caseId: string | null;
  /** In the batch. */
  place?: { position: number; repeat: number };
  spec: RunSpec;
  events: RunEvent[];
}

/** Far more than ten rounds with seven judges and every retry make. */
const mostEvents = 5000;

const specSchema: z.ZodType<RunSpec> = z.object({
  task: caseSchema.shape.task,
  system: z.string().max(limits.task).optional(),
  context: z
    .array(z.object({ name: z.string(), content: z.string().max(limits.context) }))
    .max(limits.contextDocuments),
  plan: recordedPlanSchema,
  planner: modelIdSchema.optional(),
  producer: modelIdSchema.nullable(),
  judge: modelIdSchema.nullable(),
  panel: z.array(modelIdSchema).max(mostJudges).optional(),
  given: z
    .object({
      output: z.string().max(limits.output),
      files: caseSchema.shape.files.unwrap(),
      usage: tokenCounts,
      rawUsage: givenUsageSchema.optional(),
    })
    .nullable(),
  rubric: rubricSchema,
  settings: settingsSchema,
  spending: spendingSchema.optional(),
  asIs: z.literal(true).optional(),
});

export const recordedRunSchema: z.ZodType<RecordedRun> = z.object({
  projectId: z.uuid(),
  batchId: z.uuid().nullable(),
  caseId: z.string().max(limits.caseId).nullable(),
  place: z.object({ position: z.int(), repeat: z.int() }).optional(),
  spec: specSchema,
  events: z.array(recordedEventSchema).max(mostEvents),
});
