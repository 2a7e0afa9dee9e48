import { z } from "zod";
import { caseSchema, limitedText } from "../case/case";
import { variantIdSchema, variantsSchema } from "../case/variant";
import { rubricChoiceSchema } from "../judge/rubric";
import { limits } from "../limits";
import { modelIdSchema } from "../models/model";
import { targetsSchema } from "../targets/named-targets";
import { formatNumber } from "../text/format";

const { id, task, ...caseFields } = caseSchema.shape;

export const suiteCaseSchema = z.strictObject({
  id: id.describe("Pairs the case across versions and batches. By default it is made from the content."),
  task: task.nullish().describe("What is asked, in plain words. By default, the suite's template."),
  ...caseFields,
  skip: z
    .array(
      z.strictObject({
        variant: variantIdSchema.optional().describe("A variant's id. Without it, every variant."),
        producer: modelIdSchema.optional().describe("A model's id. Without it, every producer."),
      }),
    )
    .max(10_000)
    .nullish()
    .describe("The variants, the producers or the pairs of them that do not run this case."),
});

export const suiteNameSchema = limitedText("name", 100)
  .trim()
  .min(1, "The name is empty.")
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), "The name must be one line of plain text.")
  .refine(
    (name) => !/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(name),
    "The name would be taken for an id.",
  );

/** What a suite's cases share. */
export const suiteSettingsSchema = z.strictObject({
  description: limitedText("description", 2_000).nullish().describe("What the suite is for."),
  template: limitedText("template", limits.task)
    .nullish()
    .describe("The task of each case that has none. If it holds `{{task}}`, it wraps the others too."),
  system: caseFields.system.describe("The system prompt of each case that has none."),
  variants: variantsSchema.nullish().describe("Wordings of the prompt. Each case is run under each."),
  checks: caseFields.checks.describe("Checks of every case, unless it has its own for the same verifier."),
  passAt: caseFields.passAt.describe("The `passAt` of each case that has none."),
  transform: caseFields.transform.describe("The transform of each case that has none."),
  questions: caseFields.questions.describe("Questions for the judge on every case, before the case's own."),
  useRubric: caseFields.useRubric.describe("False asks a judge for no score, unless a case says otherwise."),
  waive: caseFields.waive.describe("Words whose demands need no check, in every case that has them."),
  readDemands: caseFields.readDemands.describe(
    "False holds each case to its checks alone, unless it says otherwise.",
  ),
  asIs: z.boolean().nullish().describe("True runs every batch as is: no added text or tool, and no repair."),
  targets: targetsSchema
    .nullish()
    .describe(
      "Producers, each named `target/NAME`: a model with settings or, only in a file, a service or a command.",
    ),
  tags: caseFields.tags.describe("Tags of every case, unless it has its own of the same name."),
  rubric: rubricChoiceSchema
    .nullish()
    .describe("What a judge scores by: a rubric's `id` or `id@version`, or a whole rubric."),
});

export const tooManyCases: string = `The cases are more than the limit of ${formatNumber(limits.cases)}.`;

export const suiteSchema = z.strictObject({
  name: suiteNameSchema.describe("A server keeps the versions of one name together."),
  ...suiteSettingsSchema.shape,
  cases: z
    .array(suiteCaseSchema, "The cases must be a list.")
    .max(limits.cases, tooManyCases)
    .describe("The tasks, in the order in which they run."),
});

/** A file may leave its name to the file system, and may name its schema for an editor. */
export const suiteFileSchema = suiteSchema.extend({
  $schema: z.string().optional(),
  name: suiteSchema.shape.name.optional(),
  cases: z.union([
    suiteSchema.shape.cases,
    z.string().describe("The path, from this file, of a file of cases in any import format."),
  ]),
});

export type SuiteCase = z.infer<typeof suiteCaseSchema>;
export type SuiteSettings = z.infer<typeof suiteSettingsSchema>;
export type Suite = z.infer<typeof suiteSchema>;

export type IdentifiedCase = SuiteCase & { id: string };
/** A suite as it is stored and exported. */
export type IdentifiedSuite = Omit<Suite, "cases"> & { cases: IdentifiedCase[] };
