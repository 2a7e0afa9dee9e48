import { storable } from "@crosscheck/db/storable";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { z } from "zod";
import { timeSchema } from "../ledger/calls-query";
import { tagGroupsSchema } from "../ledger/sum-by-tag";
import { tagQuerySchema } from "../ledger/tag-filter";
import { pricedTotalsSchema } from "../ledger/usage";
import { resultsSchema } from "../runs/results";

export const mostHours = 366 * 24;

export const liveQuerySchema = z.object({
  hours: z.coerce.number().int().min(1).max(mostHours).default(24).describe("The length of the period."),
  to: timeSchema.optional().describe("Its end, by default now. It is moved on to the end of a step."),
  project: z.string().max(200).optional().describe("A project's name or id."),
  model: z
    .string()
    .max(200)
    .overwrite(storable)
    .overwrite(canonicalModelId)
    .optional()
    .describe("The model that was called, as `endpoint/name`."),
  ...tagQuerySchema.shape,
});

const figuresSchema = z.object({
  usage: pricedTotalsSchema.describe("Of the settled live calls, with those of a sample's judge."),
  failedCalls: z.int().describe("Calls that the provider refused or did not answer."),
  latency: z
    .object({ calls: z.int(), medianMs: z.int(), p95Ms: z.int() })
    .nullable()
    .describe("Until the whole answer had come, over the application's answered calls. Null without any."),
  results: resultsSchema.describe("Of the live runs. A call that was only booked has none."),
});

const span = { from: z.iso.datetime(), to: z.iso.datetime() };

const dividedSchema = z
  .array(figuresSchema.extend({ id: z.string(), name: z.string() }))
  .describe("Busiest first.");

export const liveReportSchema = figuresSchema.extend({
  ...span,
  stepMinutes: z.int().describe("The length of each part of `series`."),
  latencyIsExact: z.boolean().describe("False over many calls, where latencies are read from a histogram."),
  series: z.array(figuresSchema.extend(span)),
  by: z.object({ model: dividedSchema, project: dividedSchema }),
  byTag: tagGroupsSchema
    .extend({ groups: z.array(tagGroupsSchema.shape.groups.element.extend({ results: resultsSchema })) })
    .nullable()
    .describe("Null without the `groupBy` parameter."),
  failures: z
    .array(z.object({ cause: z.string(), runs: z.int() }))
    .describe("Why runs failed, commonest first."),
});

export type LiveReport = z.infer<typeof liveReportSchema>;
export type LiveFigures = z.infer<typeof figuresSchema>;
