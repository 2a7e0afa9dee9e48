import { sourceSchema, stageSchema } from "@crosscheck/core/ledger/call";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { z } from "zod";
import { pricingSchema } from "../models/price-columns";
import { modelIdSchema } from "../platform/model-id-schema";
import { findProject } from "../team/projects";
import { addDays, Calendar, timeZoneSchema } from "./calendar";
import type { CallFilter } from "./call-filter";
import { dateSchema } from "./cost-report-schema";
import { onPeriod, type TimeRange } from "./spans";
import { allTime } from "./sum-usage";
import { findTagFilter, tagQuerySchema } from "./tag-filter";

export const purposeSchema = z.enum(["work", "audit", "trial", "referee", "live"]);

const advice =
  "Write a date such as 2026-03-01 or a time such as 2026-03-01T09:00:00Z, in the years 2000 to 2099.";
const timeAdvice = "Write a time such as 2026-03-01T09:00:00Z, in the years 2000 to 2099.";
export const timeSchema: z.ZodType<string, string> = z.iso
  .datetime({ offset: true, abort: true, error: timeAdvice })
  .startsWith("20", timeAdvice);
const moment = z.union([dateSchema, timeSchema], advice);
const flag = z.stringbool({ truthy: ["true"], falsy: ["false"] });

export const callFilterSchema = z.object({
  from: moment
    .optional()
    .describe("The first day, or a time, which is taken back to its quarter of an hour."),
  to: moment.optional().describe("The last day, or the first time that is left out."),
  timeZone: timeZoneSchema.default("UTC").describe("Whose days are meant, such as Europe/Berlin."),
  project: z.string().max(200).optional().describe("A project's name or id."),
  person: z.string().max(200).overwrite(storable).optional().describe("The id of whoever started the run."),
  batch: z.uuid("Give a batch's id.").optional().describe("A batch's id."),
  test: z
    .uuid("Give the id of an audit or a trial.")
    .optional()
    .describe("A judge's audit, or a trial of a rubric or a saved case."),
  model: modelIdSchema.optional().describe("The model that was called, as `endpoint/name`."),
  tag: tagQuerySchema.shape.tag,
  stage: stageSchema.optional(),
  purpose: purposeSchema
    .optional()
    .describe("`work`: the team's own runs. `live`: the gateway and traces. The others test a judge."),
  source: sourceSchema.optional(),
  pricing: pricingSchema
    .optional()
    .describe("Whether the model had a price above zero, a price of zero, or none."),
  reported: flag.optional().describe("`false`: calls with a missing count."),
  discarded: flag.optional().describe("`true`: calls for a draft that was not delivered."),
});

export interface CallSelection {
  range: TimeRange;
  filter: CallFilter;
}

async function runsOfTest(db: Transaction, id: string): Promise<string[]> {
  const test = await db.judgeTest.findUnique({ where: { id }, select: { design: true } });
  const parts: { runId: string }[] = test ? JSON.parse(test.design).parts : [];
  return parts.map(({ runId }) => runId);
}

export async function selectionOf(
  db: Transaction,
  query: z.infer<typeof callFilterSchema>,
): Promise<CallSelection> {
  const calendar = new Calendar(query.timeZone);
  const timeOf = (text: string, days: number): number =>
    text.includes("T") ? onPeriod(Date.parse(text)) : calendar.startOf(addDays(text, days));
  const { from, to, project, person, batch, model, stage, purpose, source, pricing, reported, discarded } =
    query;
  return {
    range: { from: from ? timeOf(from, 0) : allTime.from, to: to ? timeOf(to, 1) : allTime.to },
    filter: {
      projectId: project ? (await findProject(db, project)).id : undefined,
      personId: person,
      batchId: batch,
      tag: await findTagFilter(db, query.tag),
      runIds: query.test === undefined ? undefined : await runsOfTest(db, query.test),
      model,
      stage,
      purpose,
      source,
      pricing,
      reported,
      discarded,
    },
  };
}
