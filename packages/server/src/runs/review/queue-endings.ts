import type { Statements } from "@crosscheck/db/statements";
import type { EndedAttempt } from "./enter-queue";

/** Of attempts that have ended, those that may enter the review queue, and how many items they have made needless. */
export async function queueEndings(
  tx: Statements,
  ended: EndedAttempt[],
): Promise<{ entering: EndedAttempt[]; dropped: number }> {
  const decided = ended.filter(({ verdict, cause }) => verdict !== null && cause !== "budget");
  const stopped = ended.flatMap((attempt): EndedAttempt[] => {
    if (attempt.verdict === null) return [{ ...attempt, verdict: "inconclusive", cause: "cancelled" }];
    return attempt.cause === "budget" ? [attempt] : [];
  });
  const dropped = await dropReplaced(tx, decided);
  return { entering: [...decided, ...(await leftUnresolved(tx, stopped))], dropped };
}

const laterRuns = (ended: EndedAttempt[]): string[] =>
  ended.flatMap(({ runId, attempt }) => (attempt > 1 ? runId : []));

/** An attempt that was resumed needs no decision once the next has a verdict, unless somebody has begun on it. */
async function dropReplaced(tx: Statements, decided: EndedAttempt[]): Promise<number> {
  const runIds = laterRuns(decided);
  if (runIds.length === 0) return 0;
  const dropped = await tx.$queryRaw<unknown[]>`
    DELETE FROM review_item i WHERE "runId" = ANY(${runIds}::uuid[]) AND outcome IS NULL
      AND NOT EXISTS (SELECT FROM review WHERE "itemId" = i.id)
      AND NOT EXISTS (SELECT FROM comment WHERE "itemId" = i.id)
      AND NOT EXISTS (SELECT FROM notification WHERE "itemId" = i.id)
    RETURNING 1`;
  return dropped.length;
}

/**
 * A spent budget or a cancellation leaves nothing to decide about the work, and stops a batch's runs by the
 * thousand. Only a run that has been in the queue and has no open item enters again, so that sending back
 * cannot lose a failure.
 */
async function leftUnresolved(tx: Statements, stopped: EndedAttempt[]): Promise<EndedAttempt[]> {
  const runIds = laterRuns(stopped);
  if (runIds.length === 0) return [];
  const decided = await tx.$queryRaw<{ runId: string }[]>`
    SELECT "runId"::text FROM review_item i WHERE "runId" = ANY(${runIds}::uuid[])
    GROUP BY i."runId" HAVING every(outcome IS NOT NULL)`;
  const runs = new Set(decided.map(({ runId }) => runId));
  return stopped.filter(({ runId }) => runs.has(runId));
}
