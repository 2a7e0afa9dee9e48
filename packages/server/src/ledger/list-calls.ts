import { storedTagsSchema } from "@crosscheck/core/case/tags";
import { callSchema } from "@crosscheck/core/ledger/call";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { cursorMeaning, limitSchema } from "../platform/paging";
import type { Services } from "../platform/services";
import { projectSchema } from "../team/projects";
import { callKeys, conditionOf } from "./call-filter";
import { type CallSelection, callFilterSchema, purposeSchema, selectionOf } from "./calls-query";
import { callOf } from "./run-calls";
import { sumUsage, wholeOf } from "./sum-usage";
import { tagsOf, withTags } from "./tag-filter";
import { usageSchema } from "./usage";

const cursorPattern = /^(\d{1,14})_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;

export const callsQuerySchema = callFilterSchema.extend({
  cursor: z
    .string()
    .regex(cursorPattern, "The cursor must be a `nextCursor` from an earlier page.")
    .optional()
    .describe(cursorMeaning),
  limit: limitSchema(50, 200),
});

const ledgerCallSchema = callSchema.extend({
  id: z.string(),
  externalId: z.string().nullable().describe("What the call is called where it came from."),
  runId: z
    .string()
    .nullable()
    .describe("Null for a call without a run, like `attempt`, `number` and `draft`."),
  attempt: z.int().nullable(),
  number: callSchema.shape.number.nullable(),
  draft: callSchema.shape.draft.nullable(),
  batchId: z.string().nullable(),
  project: projectSchema,
  person: z.object({ id: z.string(), name: z.string() }).describe("Who started the run, or made the call."),
  purpose: purposeSchema,
  tags: storedTagsSchema,
  discarded: z.boolean().describe("Whether it wrote or judged a draft that its run did not deliver."),
  rawUsage: z.record(z.string(), z.unknown()).nullable().describe("The provider's usage fields, untouched."),
  startedAt: z.iso.datetime(),
});

export const callPageSchema = z.object({
  items: z.array(ledgerCallSchema).describe("Newest first."),
  nextCursor: z.string().nullable(),
  usage: usageSchema.describe("Of the matching calls on all pages, less those still pending."),
});

export type LedgerCall = z.infer<typeof ledgerCallSchema>;
export type CallPage = z.infer<typeof callPageSchema>;

export async function listCalls({ database: { prisma } }: Services, input: unknown): Promise<CallPage> {
  const query = parseInput(callsQuerySchema, input);
  const selection = await selectionOf(prisma, query);
  const [page, [groups]] = await Promise.all([
    pageOfCalls(prisma, selection, query.limit, query.cursor),
    sumUsage(prisma, [selection.range], selection.filter),
  ]);
  return { ...page, usage: wholeOf(groups) };
}

type Row = Prisma.CallGetPayload<object> & { projectName: string; personName: string };

export async function pageOfCalls(
  db: Transaction,
  { range, filter }: CallSelection,
  limit: number,
  cursor?: string | null,
): Promise<Omit<CallPage, "usage">> {
  const [, at, id] = cursorPattern.exec(cursor ?? "") ?? [];
  const start = new Date(Math.min(Number(at), range.to));
  const rows = await db.$queryRaw<Row[]>`
    SELECT c.*, (SELECT name FROM project WHERE id = c."projectId") AS "projectName",
      (SELECT name FROM "user" WHERE id = c."personId") AS "personName"
    FROM ${withTags("call", filter.tag)} c
    WHERE c."startedAt" >= ${new Date(range.from)} AND c."startedAt" < ${new Date(range.to)} AND ${conditionOf(filter, callKeys)}
      ${id ? Prisma.sql`AND c."startedAt" <= ${start} AND (c."startedAt", c.id) < (${start}, ${id}::uuid)` : Prisma.empty}
    ORDER BY c."startedAt" DESC, c.id DESC LIMIT ${limit + 1}`;
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(ledgerCall),
    nextCursor: last ? `${last.startedAt.getTime()}_${last.id}` : null,
  };
}

function ledgerCall(row: Row): LedgerCall {
  return {
    ...callOf(row),
    externalId: row.externalId,
    runId: row.runId,
    batchId: row.batchId,
    project: { id: row.projectId, name: row.projectName },
    person: { id: row.personId, name: row.personName },
    purpose: row.purpose as LedgerCall["purpose"],
    tags: tagsOf(row.tags),
    discarded: row.discarded,
    rawUsage: row.rawUsage === null ? null : JSON.parse(row.rawUsage),
    startedAt: row.startedAt.toISOString(),
  };
}
