import { Prisma } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import type { AttemptKey } from "../platform/queue";
import { addTo, callRollups, spreadOut, sumQuarters } from "./rollups";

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
  "responseId",
  "awaitsRun",
] as const;

/** A run's events know a call only by its place in the run. */
type CallKey = { id: string } | (AttemptKey & { number: number });

export type CallColumns = { [Column in (typeof changeable)[number]]?: string | number | boolean | null };

export type CallChange = CallKey & CallColumns;

const columns = Prisma.raw(changeable.map((column) => `"${column}"`).join(", "));

const moveSums = Prisma.join([
  Prisma.sql`quarters AS (${sumQuarters(callRollups, Prisma.sql`moves`, "c.weight")})`,
  ...callRollups.map(
    (rollup) =>
      Prisma.sql`to_${Prisma.raw(rollup.table)} AS (${addTo(rollup, spreadOut(rollup, Prisma.sql`quarters`))})`,
  ),
]);

/**
 * The one way in which a call changes. It moves their sums in the same statement, so the two cannot differ,
 * and settles no call twice. Only one without a run, which was given up for lost, can still get its true end.
 * Call it once in a transaction, and last: every worker wants the same rollup rows.
 */
export async function changeCalls(tx: Statements, changes: CallChange[]): Promise<void> {
  const merged = new Map<string, CallChange>();
  for (const change of changes) {
    const key = "id" in change ? change.id : `${change.runId} ${change.attempt} ${change.number}`;
    merged.set(key, { ...merged.get(key), ...change });
  }
  if (merged.size === 0) return;
  await tx.$queryRaw`
    WITH wanted AS (
      SELECT found.*, change FROM (
        SELECT change, coalesce((change->>'id')::uuid, (
          SELECT id FROM call
          WHERE ("runId", attempt, number) = ((change->>'runId')::uuid, (change->>'attempt')::int, (change->>'number')::int))) AS id
        FROM jsonb_array_elements(${JSON.stringify([...merged.values()])}::jsonb) change ORDER BY id) changes, LATERAL (
        SELECT c AS old FROM call c
        WHERE c.id = changes.id
          AND (change->'status' IS NULL OR c.status = 'pending' OR c.status = 'interrupted' AND c."runId" IS NULL)
        FOR NO KEY UPDATE) found
    ), changed AS (
      UPDATE call c SET (${columns}) = (SELECT ${columns} FROM jsonb_populate_record(old, change))
      FROM wanted WHERE c.id = (old).id AND c.id = ANY(ARRAY(SELECT (old).id FROM wanted))
      RETURNING c.*
    ), moves AS (
      SELECT (old).*, -1 AS weight FROM wanted UNION ALL SELECT *, 1 FROM changed
    ), ${moveSums}
    SELECT`;
}

const added =
  Prisma.raw(`id, "externalId", "responseId", "projectId", "personId", tags, role, stage, model, local, source, status,
  price, pricing, "inputTokens", "outputTokens", "cachedTokens", "cacheWriteTokens", "reasoningTokens", "rawUsage", "costUsd",
  "durationMs", error, "startedAt"`);

/** For live calls that ended elsewhere: adds these rows, and takes out those that turned out to count a call twice. */
export async function replaceCalls(tx: Statements, rows: object[], withdrawn: string[]): Promise<void> {
  if (rows.length + withdrawn.length === 0) return;
  await tx.$queryRaw`
    WITH added AS (
      INSERT INTO call (${added}, purpose)
      SELECT ${added}, 'live' FROM json_populate_recordset(NULL::call, ${JSON.stringify(rows)}::json)
      ON CONFLICT (source, "externalId") WHERE "externalId" IS NOT NULL DO NOTHING RETURNING *
    ), withdrawn AS (
      DELETE FROM call WHERE id = ANY(${withdrawn}::uuid[]) RETURNING *
    ), moves AS (
      SELECT *, -1 AS weight FROM withdrawn UNION ALL SELECT *, 1 FROM added
    ), ${moveSums}
    SELECT`;
}
