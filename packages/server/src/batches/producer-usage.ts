import { groupBy } from "@crosscheck/core/batches/result-row";
import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import type { BatchRecord } from "./batch-record";
import { inSlices } from "./load-results";

type Part = Totals & { producer: string | null };

/** The settled calls of each producer's runs, their judges' included, which the ledger's sums by model cannot tell. */
export async function producerUsage(
  db: Transaction,
  batch: BatchRecord,
): Promise<Map<string | null, Totals>> {
  const parts = await inSlices<Part>(
    db,
    batch,
    (slice) => Prisma.sql`
        SELECT r.producer, count(*) AS calls,
          coalesce(sum(c."inputTokens"), 0) AS "inputTokens", coalesce(sum(c."outputTokens"), 0) AS "outputTokens",
          count(*) FILTER (WHERE c."inputTokens" IS NULL OR c."outputTokens" IS NULL) AS "unknownCalls",
          count(*) FILTER (WHERE c.source = 'client') AS "clientCalls",
          sum(c."costUsd")::text AS "costUsd", count(*) FILTER (WHERE c."costUsd" IS NULL) AS "uncostedCalls"
        FROM run r, LATERAL (
          SELECT "inputTokens", "outputTokens", "costUsd", source FROM call WHERE "runId" = r.id AND status <> 'pending' OFFSET 0
        ) c
        WHERE ${slice} AND (r.status <> 'queued' OR r.attempt > 1) GROUP BY r.producer`,
  );
  return new Map(
    [...groupBy(parts, ({ producer }) => producer)].map(([producer, own]) => [producer, add(own)]),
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
