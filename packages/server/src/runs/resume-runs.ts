import type { RunEvent } from "@crosscheck/core/run/run-event";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { countResults } from "../ledger/count-results";
import { supersedeCalls } from "../ledger/event-calls";
import type { EventBatch } from "../platform/event-batch";
import type { AttemptKey } from "../platform/queue";
import type { Services } from "../platform/services";
import { appendEvents } from "./append-events";
import { hasResult } from "./has-result";
import { loadEvents } from "./load-events";

/** What a resumed attempt does not take over: the calls stay booked where they are, and failures are tried afresh. */
const leftBehind: RunEvent["type"][] = [
  "models-opened",
  "call-started",
  "call-ended",
  "judge-unreadable",
  "judge-requoted",
  "abstained",
  "faulted",
  "ended",
];

/** Whether a run `r` was stopped before its end. A run that a verifier had failed by then is failed all the same. */
export const cutShort: Prisma.Sql = Prisma.sql`(r.status = 'cancelled' OR r.status = 'finished' AND r.verdict <> 'passed'
  AND EXISTS (SELECT FROM event e WHERE (e."runId", e.attempt, e.type) = (r.id, r.attempt, 'faulted')))`;

/**
 * Queues the next attempt of each run that was cut short, with the drafts, findings and scores that it has paid
 * for. An inconclusive run that was not cut short would only end alike, so it starts anew. A pruned or unchecked
 * one is left out. Gives the runs that were queued, and the caller publishes `queued` once it has committed. `bulk` is as
 * for the queue.
 */
export async function resumeRuns(
  services: Services,
  tx: Transaction,
  runIds: string[],
  bulk?: number,
): Promise<string[]> {
  const resumable = Prisma.sql`r.id = ANY(${runIds}::uuid[]) AND r."prunedAt" IS NULL AND (${hasResult("inconclusive")} OR ${cutShort})`;
  const live = await tx.$queryRaw<AttemptKey[]>`
    SELECT id::text AS "runId", attempt FROM run r WHERE purpose = 'live' AND ${resumable} ORDER BY r.id FOR NO KEY UPDATE OF r`;
  await countResults(tx, live, -1);
  const stopped = await tx.$queryRaw<
    (AttemptKey & { anew: boolean; hasWork: boolean; hasPlanner: boolean })[]
  >`
    WITH stopped AS (
      SELECT r.id, r.attempt, NOT ${cutShort} AS anew,
        EXISTS (SELECT FROM event e WHERE (e."runId", e.attempt) = (r.id, r.attempt) AND e.type <> ALL(${leftBehind}::text[])) AS "hasWork"
      FROM run r WHERE ${resumable} AND (purpose <> 'live' OR r.id = ANY(${live.map(({ runId }) => runId)}::uuid[]))
      ORDER BY r.id FOR NO KEY UPDATE OF r
    )
    UPDATE run r SET attempt = s.attempt + 1, status = 'queued', verdict = NULL, reason = NULL, cause = NULL, score = NULL, outcome = NULL
    FROM stopped s WHERE r.id = s.id
    RETURNING r.id::text AS "runId", s.attempt, s.anew, s."hasWork", r.planner IS NOT NULL AS "hasPlanner"`;
  if (stopped.length === 0) return [];

  const next: EventBatch[] = [];
  for (const { runId, attempt, anew, hasWork, hasPlanner } of stopped) {
    const history = hasWork ? await loadEvents(tx, { runId, attempt }) : [];
    // A given output is verified even when its planner fails. Those findings would lack the checks to come.
    const awaitsPlan = hasPlanner && !history.some(({ type }) => type === "planned");
    const events = history.filter((event) =>
      anew || awaitsPlan ? isGiven(event) : !leftBehind.includes(event.type),
    );
    next.push({ runId, attempt: attempt + 1, sequence: 0, events });
  }
  const resumed = stopped.map(({ runId }) => runId);
  await tx.attempt.createMany({ data: next.map(({ runId, attempt }) => ({ runId, number: attempt })) });
  await appendEvents(services, tx, next);
  await supersedeCalls(
    tx,
    stopped.flatMap(({ runId, anew }, index) =>
      anew && !next[index]?.events.some(({ type }) => type === "drafted") ? runId : [],
    ),
  );
  await services.queues.attempts.add(tx, next, bulk);
  return resumed;
}

/** What an attempt was handed and held to, as opposed to what it made. */
function isGiven(event: RunEvent): boolean {
  if (event.type === "drafted") return event.draft.stage === "given";
  return event.type === "sent-back" || event.type === "planned";
}
