import type { Statements } from "@crosscheck/db/statements";
import type { AttemptKey } from "../platform/queue";
import { addTo, rollups, rowsFor } from "./rollups";

const changeable = [
  "status",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
  "cacheWriteTokens",
  "reasoningTokens",
  "rawUsage",
  "costUsd",
  "durationMs",
  "error",
  "heldUsd",
  "heldTokens",
  "price",
  "pricing",
  "discarded",
  "passed",
] as const;

export interface CallKey extends AttemptKey {
  number: number;
}

export type CallChange = CallKey & {
  [Column in (typeof changeable)[number]]?: string | number | boolean | null;
};

const columns = changeable.map((column) => `"${column}"`).join(", ");

const statement = `
  WITH wanted AS (
    SELECT found.*, change FROM (
      SELECT change FROM jsonb_array_elements($1::jsonb) change
      ORDER BY change->'runId', change->'attempt', change->'number') changes, LATERAL (
      SELECT c AS old FROM call c
      WHERE (c."runId", c.attempt, c.number) = ((change->>'runId')::uuid, (change->>'attempt')::int, (change->>'number')::int)
        AND (c.status = 'pending' OR change->'status' IS NULL)
      FOR NO KEY UPDATE) found
  ), changed AS (
    UPDATE call c SET (${columns}) = (SELECT ${columns} FROM jsonb_populate_record(old, change))
    FROM wanted WHERE (c."runId", c.attempt, c.number) = ((old)."runId", (old).attempt, (old).number)
      AND c."runId" = ANY($2::uuid[])
    RETURNING c.*
  ), moves AS (
    SELECT (old).*, -1 AS weight FROM wanted UNION ALL SELECT *, 1 FROM changed
  ), ${rollups.map((rollup) => `to_${rollup.table} AS (${addTo(rollup, rowsFor(rollup, "moves", "c.weight"))})`).join(", ")}
  SELECT`;

/**
 * The one way in which calls change. It moves their sums in the same statement, so the two cannot differ,
 * and settles no call twice. Call it once in a transaction, and last: every worker wants the same rollup rows.
 */
export async function changeCalls(tx: Statements, changes: CallChange[]): Promise<void> {
  const merged = new Map<string, CallChange>();
  for (const change of changes) {
    const key = `${change.runId} ${change.attempt} ${change.number}`;
    merged.set(key, { ...merged.get(key), ...change });
  }
  if (merged.size === 0) return;
  await tx.$queryRawUnsafe(
    statement,
    JSON.stringify([...merged.values()]),
    changes.map(({ runId }) => runId),
  );
}
