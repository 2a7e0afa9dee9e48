import type { Column } from "@crosscheck/core/batches/column";
import type { LabelPair } from "@crosscheck/core/verifiers/expected/compared";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import type { BatchRecord } from "./batch-record";
import { inSlices, results } from "./load-results";

/** The labels of the result `r`, from the draft that it delivered. */
export const labelsOfResult: Prisma.Sql = Prisma.sql`
  SELECT f."expectedLabel" AS expected, f."givenLabel" AS given
  FROM attempt a JOIN finding f ON (f."runId", f.attempt, f.draft) = (a."runId", a.number, a.draft)
  WHERE (a."runId", a.number) = (r.id, r.attempt) AND f."expectedLabel" IS NOT NULL ORDER BY f.position LIMIT 1`;

export async function labelCounts(
  db: Transaction,
  batch: BatchRecord,
): Promise<(Column & LabelPair & { runs: number })[]> {
  // Most batches have no labels, which the partial index tells without a look at each run's findings.
  const [any] = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM finding f JOIN run r ON r.id = f."runId"
    WHERE f."expectedLabel" IS NOT NULL AND r."batchId" = ${batch.id}::uuid LIMIT 1`;
  if (!any) return [];
  return inSlices(
    db,
    batch,
    (slice) => Prisma.sql`
      SELECT r.producer, r.variant, l.expected, l.given, count(*) AS runs
      FROM ${results} r, LATERAL (${labelsOfResult}) l WHERE ${slice} AND r.verdict IS NOT NULL GROUP BY 1, 2, 3, 4`,
  );
}
