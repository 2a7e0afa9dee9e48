import { budgetStatusSchema } from "@crosscheck/core/ledger/budget";
import { appliedPriceSchema } from "@crosscheck/core/ledger/price";
import { totalsSchema } from "@crosscheck/core/ledger/totals";
import { z } from "zod";
import { modelIdSchema } from "../platform/model-id-schema";
import { projectSchema } from "../team/projects";
import { timeZoneSchema } from "./calendar";
import { tagGroupsSchema } from "./sum-by-tag";
import { tagQuerySchema } from "./tag-filter";
import { usageSchema } from "./usage";

const dateAdvice = "Write a date such as 2026-03-01, in the years 2000 to 2099.";

export const dateSchema: z.ZodType<string, string> = z.iso
  .date({ error: dateAdvice, abort: true })
  .startsWith("20", dateAdvice);

export const costsQuerySchema = z.object({
  from: dateSchema.optional().describe("The first day. By default, the period is 30 days long."),
  to: dateSchema.optional().describe("The last day. By default, today."),
  timeZone: timeZoneSchema.default("UTC").describe("Whose days are meant, such as Europe/Berlin."),
  project: z.string().max(200).optional().describe("A project's name or id."),
  ...tagQuerySchema.shape,
  hosted: modelIdSchema
    .optional()
    .describe("A priced model, at whose rates to price the local models' tokens."),
});

const summarySchema = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  usage: usageSchema,
  discarded: usageSchema.describe("The calls that wrote or judged a draft that its run did not deliver."),
  perVerifiedResult: z
    .object({
      costUsd: z.string().nullable(),
      tokens: z.int().nullable(),
      of: usageSchema.describe("What was divided, with the calls that it leaves out."),
    })
    .nullable()
    .describe("All that runs used, failed ones too, over those that passed. Tests of judges are left out."),
  series: z.array(z.object({ from: z.iso.datetime(), to: z.iso.datetime(), usage: totalsSchema })),
});

const groupsSchema = z
  .array(z.object({ id: z.string(), name: z.string(), usage: usageSchema, previous: usageSchema }))
  .describe("Dearest first.");

const projectBudgetSchema = budgetStatusSchema.extend({
  project: projectSchema,
  stoppedRuns: z
    .int()
    .describe("This month's runs that this budget stopped, and that have not been resumed."),
});

const estimateSchema = z.object({
  model: z.string(),
  estimates: z.int(),
  claimedTokens: z.int(),
  countedTokens: z.int(),
  medianError: z
    .number()
    .describe("The median distance from the provider's count, as a share of that count."),
  withinTenPercent: z.int(),
  worstRunId: z.string().describe("The run with the estimate that was furthest off."),
});

const hostedSchema = z.object({
  model: z.string(),
  price: appliedPriceSchema,
  models: z.array(z.object({ model: z.string(), usage: usageSchema, approximateUsd: z.string().nullable() })),
  approximateUsd: z
    .string()
    .nullable()
    .describe(
      "Null when no count is known. Another model counts the same text otherwise, and would answer otherwise.",
    ),
});

export const costReportSchema = summarySchema.extend({
  timeZone: z.string(),
  step: z.enum(["hour", "day", "week", "4 weeks"]).describe("The length of each part of `series`."),
  previous: summarySchema.describe("As many days, up to the day before `from`."),
  by: z.object({
    model: groupsSchema,
    stage: groupsSchema,
    project: groupsSchema,
    person: groupsSchema,
    purpose: groupsSchema.describe(
      "`work`; `audit`, `trial` and `referee` for runs that test a judge; `live` for calls without a run.",
    ),
  }),
  byTag: tagGroupsSchema.nullable().describe("Null without the `groupBy` parameter."),
  budgets: z.array(projectBudgetSchema).describe("For the present month in UTC, whatever the period."),
  estimates: z
    .array(estimateSchema)
    .describe("What producers said of their tokens, in the latest 1,000 claims."),
  hosted: hostedSchema.nullable().describe("Null without the `hosted` parameter."),
});

export type CostReport = z.infer<typeof costReportSchema>;
export type CostSummary = z.infer<typeof summarySchema>;
export type CostGroup = z.infer<typeof groupsSchema>[number];
export type ProjectBudget = z.infer<typeof projectBudgetSchema>;
