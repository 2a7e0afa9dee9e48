import { gitStateSchema } from "@crosscheck/core/batches/git-state";
import { caseSchema, strictCaseSchema } from "@crosscheck/core/case/case";
import { variantIdSchema } from "@crosscheck/core/case/variant";
import { budgetSchema } from "@crosscheck/core/ledger/budget";
import { spendingSchema } from "@crosscheck/core/ledger/spending";
import { producerSettingsOf } from "@crosscheck/core/models/producer-settings";
import { asIsSchema, settingsSchema } from "@crosscheck/core/run/run-spec";
import { formatNumber } from "@crosscheck/core/text/format";
import { z } from "zod";
import { modelIdSchema } from "../platform/model-id-schema";
import { judgingSchema, plannerSchema } from "../rubrics/resolve-judging";
import { batchLimits } from "./batch-record";

const repeatsRange = `Give a whole number from 1 to ${batchLimits.repeats}.`;

const caseList = z
  .array(z.unknown(), "The cases must be a list.")
  .min(1, "The cases are empty. Give at least one.")
  .max(batchLimits.runs, `The cases are more than the limit of ${formatNumber(batchLimits.runs)}.`);

const fields = z.strictObject({
  name: z.string().trim().max(batchLimits.name).nullish().describe("By default, the suite's name."),
  // Counted before any is read, and then read one by one, so that an error can name its case.
  cases: caseList.nullish(),
  suite: z
    .string("The suite must be a saved suite's name or id.")
    .max(200)
    .nullish()
    .describe("A saved suite's name or id. With `source`, its checks and rubric are the new ones."),
  version: z.int32().min(1).nullish().describe("The suite's version. By default, its latest."),
  source: z
    .uuid("The source must be a batch's id.")
    .nullish()
    .describe(
      "A batch whose stored drafts are verified again and, with `judge`, judged. No producer is called.",
    ),
  checks: caseSchema.shape.checks.describe("With `source`: replaces each named verifier's checks."),
  producer: modelIdSchema
    .nullish()
    .describe("The model or `target/NAME` that does the tasks. By default, the suite's targets."),
  producers: z
    .array(modelIdSchema)
    .max(batchLimits.producers, `A batch has at most ${batchLimits.producers} producers.`)
    .nullish()
    .describe("Further producers. Each runs every case."),
  variants: z
    .array(variantIdSchema, "The variants must be a list of the suite's variants' ids.")
    .min(1, "Choose at least one variant.")
    .nullish()
    .describe("The ids of the suite's variants to run. By default, all."),
  git: gitStateSchema.nullish(),
  repeats: z
    .int(repeatsRange)
    .min(1, repeatsRange)
    .max(batchLimits.repeats, repeatsRange)
    .default(1)
    .describe("How often each producer runs each case. A case that brings its `output` is verified once."),
  ...judgingSchema.shape,
  planner: plannerSchema,
  project: z
    .string()
    .max(200)
    .nullish()
    .describe("A project's name or id. By default the suite's, or else the default project."),
  asIs: asIsSchema,
  tags: caseSchema.shape.tags.describe("Tags of every run. They replace a case's of the same names."),
  ...settingsSchema.shape,
  ...spendingSchema.shape,
  budget: budgetSchema.nullish().describe("The most that the whole batch may use."),
  runBudget: budgetSchema.nullish().describe("The most that each run may use."),
});

export const batchRequestSchema = fields.superRefine((request, issues) => {
  const { cases, suite, source, version, checks, producer, producers, repeats } = request;
  if (!cases && !suite && !source) issues.addIssue('Give "cases", a saved "suite" or a "source" batch.');
  if (cases && (suite || source))
    issues.addIssue(`Give "cases" or "${suite ? "suite" : "source"}", not both.`);
  if (version && !suite) issues.addIssue('A "version" needs a "suite".');
  if (request.variants && (!suite || source))
    issues.addIssue('"variants" are chosen from a saved "suite", and not with a "source" batch.');
  if (checks && !source)
    issues.addIssue('"checks" go with a "source" batch. Otherwise give them in each case.');
  if (source && request.asIs)
    issues.addIssue('The drafts of a "source" batch are made already, so "asIs" does not apply.');
  const [setting] = source ? Object.keys(producerSettingsOf(request)) : [];
  if (setting)
    issues.addIssue(`The drafts of a "source" batch are made already, so "${setting}" does not apply.`);
  if (source && (producer || producers?.length || repeats > 1))
    issues.addIssue(
      'The drafts of a "source" batch are made already, so it takes no producer and no repeats.',
    );
});

/** The request as the OpenAPI document shows it. */
export const describedBatchRequest = fields.extend({
  cases: z
    .array(strictCaseSchema)
    .nullish()
    .describe("A case without an `id` gets one made from its content."),
});

export type BatchRequest = z.infer<typeof batchRequestSchema>;
