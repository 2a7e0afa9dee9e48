import { z } from "zod";
import { caseSchema, contextDocuments, type GivenCase } from "../case/case";
import { planSchema } from "../case/plan";
import { readConversation, transcriptEndingIn } from "../case/read-conversation";
import { readMessages } from "../case/read-messages";
import { mergeTags, type Tags, tagsSchema } from "../case/tags";
import { toolsSchema } from "../case/tools";
import { transcriptSchema } from "../case/transcript";
import { variantIdSchema } from "../case/variant";
import { InputError } from "../input-error";
import { type Judges, mostJudges } from "../judge/panel";
import { type Rubric, rubricSchema } from "../judge/rubric";
import { shippedRubrics } from "../judge/shipped-rubrics";
import { readGivenUsage } from "../ledger/read-given-usage";
import { runSpendingSchema, type Spending } from "../ledger/spending";
import { limits } from "../limits";
import { modelIdSchema } from "../models/model";
import { producerSettingsSchema } from "../models/producer-settings";
import { makePlan, type PlanInput } from "../planner/make-plan";
import { givenOutputSchema } from "../targets/given-target";
import { defaultOutputTokens } from "../targets/reasoning-room";
import type { Registry } from "../verifiers/verifier";

function between(min: number, max: number, whole: boolean): z.ZodNumber {
  const error = `Give a ${whole ? "whole " : ""}number from ${min} to ${max}.`;
  return (whole ? z.int(error) : z.number(error)).min(min, error).max(max, error);
}

export const settingsSchema = z.object({
  rounds: between(1, 10, true).default(3).describe("The most drafts that are judged. 1 means no revision."),
  threshold: between(0, 10, false).default(8).describe("The composite score that a pass needs."),
  criterionFloor: between(0, 10, true).default(5).describe("The score that every criterion needs."),
  maxOutputTokens: between(1, 200_000, true)
    .default(defaultOutputTokens)
    .describe(
      "The most tokens in one reply of the producer. At the default, a reasoning model gets four times as many.",
    ),
  ...producerSettingsSchema.shape,
});

export const asIsSchema = z
  .boolean()
  .nullish()
  .describe("True sends the prompt exactly as written: no added text or tool, no repair and no revision.");

export type Settings = z.infer<typeof settingsSchema>;

/** Of a specification and of its run's events. Raise it together with a step in `upgradeSpec`. */
export const specVersion = 2;

/** Everything that decides what a run does. It is fixed when the run is created. */
export const runSpecSchema = z.object({
  version: z.literal(specVersion),
  task: caseSchema.shape.task,
  system: z.string().max(limits.task).optional(),
  context: z
    .array(z.object({ name: z.string(), content: z.string().max(limits.context) }))
    .max(limits.contextDocuments),
  variables: caseSchema.shape.variables.unwrap().unwrap().optional(),
  /** Kept here alone: no plan, finding or prompt for the producer holds it whole. */
  expected: caseSchema.shape.expected.unwrap().unwrap().optional(),
  /** The conversation that the target continues, without its system prompt. Its last request is the task. */
  messages: transcriptSchema.optional(),
  tools: toolsSchema.optional(),
  /** As the rules and the case leave it. `planOf` gives an attempt's. */
  plan: planSchema,
  /** The model that reads the demands that `plan` leaves open. */
  planner: modelIdSchema.optional(),
  /** With `given`, only says which model made that output. */
  producer: modelIdSchema.nullable(),
  /** The wording of its suite that the texts above are filled from. */
  variant: variantIdSchema.optional(),
  /** The model behind a `producer` that is a suite's name for one with settings. */
  model: modelIdSchema.optional(),
  given: givenOutputSchema.nullable(),
  judge: modelIdSchema.nullable(),
  /** The judge may be the producer, since a promptfoo configuration chose it so. */
  selfJudged: z.literal(true).optional(),
  panel: z.array(modelIdSchema).max(mostJudges).optional(),
  rubric: rubricSchema,
  settings: settingsSchema,
  spending: runSpendingSchema.optional(),
  /** The producer gets the prompt exactly as written, with only the case's tools, and its first draft is its only one. */
  asIs: z.literal(true).optional(),
  tags: tagsSchema.optional(),
});

export type RunSpec = z.infer<typeof runSpecSchema>;

/** Who judges a run, and by what. */
export interface Judging extends Judges {
  /** Without one, the shipped rubric of the task's type applies. */
  rubric?: Rubric;
}

export interface RunChoices extends Judging {
  producer: string | null;
  /** By default, the judge. */
  planner?: string;
  settings: Settings;
  spending?: Spending;
  asIs?: true;
  /** They replace the case's of the same names. */
  tags?: Tags;
}

/** Plans a validated case. Throws an `InputError` when it cannot be run as it stands. */
export function makeRunSpec(
  given: GivenCase & Pick<PlanInput, "material" | "conversation" | "labels"> & Pick<RunSpec, "variant">,
  choices: RunChoices,
  verifiers: Registry,
): RunSpec {
  const input = { ...given, ...readConversation(given) };
  const output = input.output ?? null;
  if (output === null && choices.producer === null) {
    throw new InputError(
      given.messages
        ? "The messages end in no reply. Name a producer to continue them, or add the assistant's reply to verify it."
        : "Name a producer to run the task, or give an output to verify.",
    );
  }
  if (output === null && (input.files || input.usage)) {
    throw new InputError(
      "Files and usage describe an output made elsewhere, but there is no output. Give a producer its material as context.",
    );
  }
  const { inputTokens, outputTokens } = readGivenUsage(input.usage ?? {});
  const counts = { usage: { inputTokens, outputTokens }, ...(input.usage && { rawUsage: input.usage }) };
  const plan = makePlan(input, verifiers);
  return {
    version: specVersion,
    task: input.task,
    system: input.system || undefined,
    context: contextDocuments(input.context),
    ...(output === null && input.messages && { messages: readMessages(input.messages) }),
    ...(input.tools?.length && { tools: input.tools }),
    variables: input.variables ?? undefined,
    expected: input.expected ?? undefined,
    plan,
    variant: input.variant,
    given:
      output === null
        ? null
        : {
            output,
            files: input.files ?? null,
            ...counts,
            ...(input.messages && { transcript: transcriptEndingIn(output, input.messages) }),
          },
    ...choices,
    tags: mergeTags(input.tags, choices.tags),
    planner: choices.planner ?? choices.judge ?? undefined,
    rubric: choices.rubric ?? shippedRubrics[plan.type],
  };
}
