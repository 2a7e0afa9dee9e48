import { type Column, isIn } from "@crosscheck/core/batches/column";
import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { batchTotals } from "../ledger/batch-totals";
import { cachedFor, runningAmong } from "./batch-cache";
import type { BatchRecord } from "./batch-record";
import { inSlices } from "./load-results";

/** The settled calls of the runs in some columns, their judges' included, which the ledger's sums by model cannot tell. */
export async function columnUsage(
  db: Transaction,
  batch: BatchRecord,
): Promise<(columns: Partial<Column>) => Totals> {
  const [totals, running] = await Promise.all([batchTotals(db, [batch.id]), runningAmong(db, [batch.id])]);
  const compute = async () => ({ value: await sumColumns(db, batch), settled: running.size === 0 });
  // A call that is settled or priced after its run has ended moves the batch's totals.
  const [parts] = await cachedFor(db, [batch], "usage", compute, JSON.stringify(totals.get(batch.id)));
  return (columns) => add(parts?.value.filter(isIn(columns)) ?? []);
}

function sumColumns(db: Transaction, batch: BatchRecord): Promise<(Totals & Column)[]> {
  return inSlices<Totals & Column>(
    db,
    batch,
    (slice) => Prisma.sql`
        SELECT r.producer, r.variant, count(*) AS calls,
          coalesce(sum(c."inputTokens"), 0) AS "inputTokens", coalesce(sum(c."outputTokens"), 0) AS "outputTokens",
          count(*) FILTER (WHERE c."inputTokens" IS NULL OR c."outputTokens" IS NULL) AS "unknownCalls",
          count(*) FILTER (WHERE c.source = 'client') AS "clientCalls",
          sum(c."costUsd")::text AS "costUsd", count(*) FILTER (WHERE c."costUsd" IS NULL) AS "uncostedCalls"
        FROM run r, LATERAL (
          SELECT "inputTokens", "outputTokens", "costUsd", source FROM call WHERE "runId" = r.id AND status <> 'pending' OFFSET 0
        ) c
        WHERE ${slice} AND (r.status <> 'queued' OR r.attempt > 1) GROUP BY r.producer, r.variant`,
  );
}

function add(parts: Totals[]): Totals {
  const sum = (field: Exclude<keyof Totals, "costUsd">): number =>
    parts.reduce((total, part) => total + part[field], 0);
  return {
    ...totalsOf(parts),
    calls: sum("calls"),
    unknownCalls: sum("unknownCalls"),
    clientCalls: sum("clientCalls"),
    uncostedCalls: sum("uncostedCalls"),
  };
}
