import { callSchema } from "@crosscheck/core/ledger/call";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Prisma, Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import type { Services } from "../platform/services";
import { projectSchema } from "../team/projects";
import { conditionOf, SqlValues } from "./call-filter";
import { type CallSelection, callFilterSchema, purposeSchema, selectionOf } from "./calls-query";
import { callOf } from "./run-calls";
import { sumUsage, wholeOf } from "./sum-usage";
import { usageSchema } from "./usage";

const cursorPattern = /^(\d{1,14})_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})_(\d{1,9})_(\d{1,9})$/;

export const callsQuerySchema = callFilterSchema.extend({
  cursor: z
    .string()
    .regex(cursorPattern, "The cursor must be a `nextCursor` from an earlier page.")
    .optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

const ledgerCallSchema = callSchema.extend({
  runId: z.string(),
  attempt: z.int(),
  batchId: z.string().nullable(),
  project: projectSchema,
  person: z.object({ id: z.string(), name: z.string() }).describe("Who started the run."),
  purpose: purposeSchema,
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
  const parameters = new SqlValues();
  const value = (given: unknown): string => parameters.add(given);
  const time = (at: number): string => `${value(new Date(at).toISOString())}::timestamptz`;
  const conditions = [
    `c."startedAt" >= ${time(range.from)}`,
    `c."startedAt" < ${time(range.to)}`,
    conditionOf(filter, "call", parameters),
  ];
  const [, at, runId, attempt, number] = cursorPattern.exec(cursor ?? "") ?? [];
  if (at) {
    const start = time(Math.min(Number(at), range.to));
    conditions.push(
      `c."startedAt" <= ${start}`,
      `(c."startedAt", c."runId", c.attempt, c.number) < (${start}, ${value(runId)}::uuid, ${value(attempt)}::int, ${value(number)}::int)`,
    );
  }
  const rows = await db.$queryRawUnsafe<Row[]>(
    `SELECT c.*, (SELECT name FROM project WHERE id = c."projectId") AS "projectName",
      (SELECT name FROM "user" WHERE id = c."personId") AS "personName"
    FROM call c WHERE ${conditions.join(" AND ")}
    ORDER BY c."startedAt" DESC, c."runId" DESC, c.attempt DESC, c.number DESC LIMIT ${limit + 1}`,
    ...parameters.values,
  );
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(ledgerCall),
    nextCursor: last ? [last.startedAt.getTime(), last.runId, last.attempt, last.number].join("_") : null,
  };
}

function ledgerCall(row: Row): LedgerCall {
  return {
    runId: row.runId,
    ...callOf(row),
    batchId: row.batchId,
    project: { id: row.projectId, name: row.projectName },
    person: { id: row.personId, name: row.personName },
    purpose: row.purpose as LedgerCall["purpose"],
    discarded: row.discarded,
    rawUsage: row.rawUsage === null ? null : JSON.parse(row.rawUsage),
    startedAt: row.startedAt.toISOString(),
  };
}
