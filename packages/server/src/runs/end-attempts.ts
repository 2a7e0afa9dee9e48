import type { Statements } from "@crosscheck/db/statements";
import { storable } from "@crosscheck/db/storable";
import { type EventBatch, fromEvents } from "../platform/event-batch";
import type { EndedAttempt } from "./review/enter-queue";

/** Copies endings to their attempts and runs. Gives those that are reviewed and reported: the team's work, and live failures. */
export async function endAttempts(
  tx: Statements,
  batches: EventBatch[],
): Promise<(EndedAttempt & { inBatch: boolean })[]> {
  const endings = fromEvents(batches, (event) => {
    if (event.type !== "ended") return false;
    const { verdict, reason, cause, draft } = event.ending;
    return { status: verdict ? "finished" : "cancelled", verdict, reason: storable(reason), cause, draft };
  });
  if (endings.length === 0) return [];
  const runIds = endings.map(({ runId }) => runId);
  // The subtraction keeps the planner off an index on `attempt`, where a batch of 500 read 530 rows a run in place of 16.
  return tx.$queryRaw`
    WITH ended AS (
      UPDATE attempt a
      SET status = e.status, verdict = e.verdict, reason = e.reason, cause = e.cause, draft = e.draft, "endedAt" = now(),
        score = (SELECT avg(composite) FROM score s WHERE (s."runId", s.attempt, s.draft) = (e."runId", e.attempt, e.draft))
      FROM json_to_recordset(${JSON.stringify(endings)}::json)
        AS e("runId" uuid, attempt int, status "RunStatus", verdict "Verdict", reason text, cause text, draft int)
      WHERE (a."runId", a.number) = (e."runId", e.attempt) AND a."runId" = ANY(${runIds}::uuid[])
      RETURNING a.*
    ), latest AS (
      UPDATE run r SET status = e.status, verdict = e.verdict, reason = e.reason, cause = e.cause, score = e.score
      FROM ended e WHERE r.id = e."runId" AND r.attempt - e.number = 0 AND r.id = ANY(${runIds}::uuid[])
      RETURNING r.id, r.attempt, r."projectId", r.producer, r.verdict, r.cause, r.purpose, r."batchId", r.pattern
    )
    SELECT id::text AS "runId", attempt, "projectId"::text, producer, verdict::text, cause, "batchId" IS NOT NULL AS "inBatch",
      CASE WHEN attempt = 1 THEN md5(pattern || concat("projectId", cause, ' ', producer)) END AS "likeKey"
    FROM latest WHERE purpose = 'work' OR purpose = 'live' AND (verdict = 'failed' OR attempt > 1)`;
}
