import { parseInput } from "@crosscheck/core/parse/parse-input";
import { runHeadSchema } from "@crosscheck/core/run/run";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import type { Actor } from "../platform/actor";
import { cursorSchema, limitSchema } from "../platform/paging";
import type { Services } from "../platform/services";
import { hasResult, resultFilterSchema } from "../runs/has-result";
import { blindSchema, findWithheld, withheld, withheldFrom } from "../runs/review/withhold";
import { findBatch } from "./batch-record";
import { firstPassedIn, queryJson, results, taskHashIf } from "./load-results";

export const resultsQuerySchema = z.object({
  verdict: resultFilterSchema.optional(),
  cursor: cursorSchema,
  limit: limitSchema(1000, 5000),
});

const resultSchema = z.object({
  runId: z.string(),
  attempt: z.int().describe("The attempt that counts: the first that was neither cut short nor retried."),
  caseId: z.string(),
  taskHash: z.string().optional().describe("The same for runs that had the same task and context."),
  title: z.string().describe("The start of the task."),
  repeat: z.int().describe("From 1."),
  ...runHeadSchema.pick({
    producer: true,
    variant: true,
    status: true,
    verdict: true,
    reason: true,
    cause: true,
    score: true,
  }).shape,
  firstPassed: z
    .boolean()
    .nullable()
    .describe(
      "Whether it passed with no repair or revision. Null without a verdict, and for a stored draft.",
    ),
  blind: blindSchema,
  scale: z.string().nullable().describe("The rubric's version and the judge. Null when it is not judged."),
});

export const resultPageSchema = z.object({
  items: z.array(resultSchema).describe("In the order in which the runs were queued."),
  nextCursor: z.string().nullable(),
});

export type Result = z.infer<typeof resultSchema>;

/** `rest` follows WHERE, and speaks of the runs as `r`. */
export function findResults(
  db: Transaction,
  batchId: string,
  rest: Prisma.Sql,
  hashed = false,
): Promise<Result[]> {
  return queryJson(
    db,
    Prisma.sql`
      SELECT r.id AS "runId", r.attempt, r."caseId", r.title, r.repeat, r.producer, r.variant, r.status, r.verdict, r.reason, r.cause, r.score, r.scale,
        ${firstPassedIn(batchId)} ${taskHashIf(hashed)}
      FROM ${results} r WHERE r."batchId" = ${batchId}::uuid ${rest}`,
  );
}

export async function listResults(
  { database: { prisma } }: Services,
  id: string,
  input: unknown,
  reader?: Actor,
): Promise<z.infer<typeof resultPageSchema>> {
  const { verdict, cursor, limit } = parseInput(resultsQuerySchema, input);
  await findBatch(prisma, id);
  const rows = await findResults(
    prisma,
    id,
    Prisma.sql`
      ${verdict ? Prisma.sql`AND ${hasResult(verdict)} AND NOT ${withheldFrom(reader)}` : Prisma.empty}
      ${cursor ? Prisma.sql`AND r.id > ${cursor}::uuid` : Prisma.empty}
      ORDER BY r.id LIMIT ${limit + 1}`,
    true,
  );
  const hidden = await findWithheld(
    prisma,
    reader,
    rows.map(({ runId }) => runId),
  );
  const items = rows
    .slice(0, limit)
    .map((row) => (hidden.has(row.runId) ? { ...row, ...withheld, firstPassed: null } : row));
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.runId ?? null) : null };
}
