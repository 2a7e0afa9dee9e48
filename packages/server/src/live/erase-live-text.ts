import { removed, specWithoutText, withoutText } from "@crosscheck/core/live/without-text";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import type { Transaction } from "@crosscheck/db/database";
import type { Services } from "../platform/services";

/** The embedded database serves nobody else during a transaction. */
const slice = 25;

/** The rest waits for the next turn. */
const turnMilliseconds = 2000;

const reason = "Its text was removed when the project's retention period ended";

/** Erases the words of the live runs that have been here for longer than their project keeps them. */
export async function eraseLiveText({ database: { prisma }, notices }: Services): Promise<void> {
  const until = performance.now() + turnMilliseconds;
  let erased = 0;
  for (let more = true; more && performance.now() < until; ) {
    const ids = await prisma.$transaction(async (tx) => {
      const old = await lockOldRuns(tx);
      if (old.length > 0) await erase(tx, old);
      return old;
    });
    erased += ids.length;
    more = ids.length === slice;
  }
  if (erased > 0) notices.publish({ type: "review", itemId: null });
}

/** An id begins with its run's time. A trace may be older than its arrival, from which the period counts. */
function lockOldRuns(tx: Transaction): Promise<{ id: string; spec: string }[]> {
  return tx.$queryRaw`
    SELECT old.id::text, old.spec FROM (SELECT id, now() - make_interval(days => "retentionDays") AS cutoff FROM project) p, LATERAL (
      SELECT r.id, r.spec FROM run r
      WHERE r."projectId" = p.id AND r.pattern IS NOT NULL AND r.reason IS NOT NULL
        AND r.id < rpad(lpad(to_hex((extract(epoch FROM cutoff) * 1000)::bigint), 12, '0'), 32, 'f')::uuid
        AND (SELECT "createdAt" FROM attempt WHERE ("runId", number) = (r.id, 1)) <= cutoff
      ORDER BY r.id LIMIT ${slice} FOR NO KEY UPDATE SKIP LOCKED) old
    LIMIT ${slice}`;
}

async function erase(tx: Transaction, runs: { id: string; spec: string }[]): Promise<void> {
  const ids = runs.map(({ id }) => id);
  const specs = runs.map(({ id, spec }) => ({ id, spec: JSON.stringify(specWithoutText(storedSpec(spec))) }));
  const stored = await tx.event.findMany({ where: { runId: { in: ids } }, omit: { createdAt: true } });
  const events = stored.map((row) => {
    const event = withoutText(JSON.parse(row.data));
    if (event.ending) event.ending.reason = reason;
    return { ...row, data: JSON.stringify(event) };
  });
  // An open item has nothing left to decide, unless people have worked on it. Its run keeps the verdict.
  await tx.$executeRaw`
    WITH open AS (
      DELETE FROM review_item i WHERE "runId" = ANY(${ids}::uuid[]) AND outcome IS NULL
        AND NOT EXISTS (SELECT FROM comment WHERE "itemId" = i.id) AND NOT EXISTS (SELECT FROM review WHERE "itemId" = i.id)
      RETURNING id)
    DELETE FROM notification WHERE "itemId" IN (SELECT id FROM open)`;
  await tx.$executeRaw`
    WITH drafts AS (
      UPDATE draft SET reply = NULL, thinking = NULL, transcript = NULL, search = NULL WHERE "runId" = ANY(${ids}::uuid[])
    ), files AS (
      DELETE FROM file WHERE "runId" = ANY(${ids}::uuid[])
    ), findings AS (
      UPDATE finding SET message = ${removed} WHERE "runId" = ANY(${ids}::uuid[])
    ), claims AS (
      UPDATE claim SET claimed = NULL, observed = NULL WHERE "runId" = ANY(${ids}::uuid[])
    ), attempts AS (
      UPDATE attempt SET reason = ${reason} WHERE "runId" = ANY(${ids}::uuid[])
    ), quotes AS (
      UPDATE comment SET span = NULL WHERE "itemId" IN (SELECT id FROM review_item WHERE "runId" = ANY(${ids}::uuid[]))
    ), events AS (
      UPDATE event e SET data = n.data FROM json_populate_recordset(NULL::event, ${JSON.stringify(events)}::json) n
      WHERE e."runId" = ANY(${ids}::uuid[]) AND (e."runId", e.attempt, e.sequence) = (n."runId", n.attempt, n.sequence)
    )
    UPDATE run r SET spec = n.spec, title = ${removed}, task = '', reason = ${reason}, pattern = NULL,
      "prunedAt" = coalesce(r."prunedAt", now())
    FROM json_to_recordset(${JSON.stringify(specs)}::json) n(id uuid, spec text)
    WHERE r.id = n.id AND r.id = ANY(${ids}::uuid[])`;
}
