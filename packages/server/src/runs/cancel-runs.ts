import { endPendingCalls } from "@crosscheck/core/ledger/call-model";
import { cancelled } from "@crosscheck/core/run/decide";
import { foldEvents } from "@crosscheck/core/run/run-state";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import type { Transaction } from "@crosscheck/db/database";
import { type Actor, requireRole } from "../platform/actor";
import type { EventBatch } from "../platform/event-batch";
import type { AttemptKey } from "../platform/queue";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { appendEvents } from "./append-events";
import { findRun, getRun, type StoredRun } from "./get-run";
import { loadEvents } from "./load-events";

export async function cancelRun(services: Services, actor: Actor, runId: string): Promise<StoredRun> {
  requireRole(actor, "member", "cancel runs");
  const { attempt } = await findRun(services, runId);
  await services.database.prisma.$transaction(async (tx) => {
    if ((await cancelRuns(services, tx, [runId])).length > 0)
      await logAction(tx, actor, "Cancelled a run", `Attempt ${attempt}`, runId);
    else if (await tx.run.count({ where: { id: runId, status: "finished" } }))
      throw new Refusal(409, "The run has finished already, so there is nothing to cancel.");
  });
  services.notices.publish({ type: "cancelled", runId });
  services.notices.publish({ type: "changed", runId });
  if (attempt > 1) services.notices.publish({ type: "entered" });
  return getRun(services, runId, actor);
}

/**
 * Ends the attempts here, so that it works with no worker alive. A worker that has one is then refused and
 * stops. Gives those that had not ended, of which the caller publishes `cancelled` once it has committed.
 */
export async function cancelRuns(services: Services, tx: Transaction, runIds: string[]): Promise<string[]> {
  const open = await tx.$queryRaw<(AttemptKey & { spec: string; untouched: boolean })[]>`
    SELECT a."runId"::text, a.number AS attempt, r.spec, a.number = 1 AND a.status = 'queued' AND a."startedAt" IS NULL AS untouched
    FROM attempt a JOIN run r ON r.id = a."runId"
    WHERE a."runId" = ANY(${runIds}::uuid[]) AND a.status IN ('queued', 'running')
    ORDER BY a."runId" FOR NO KEY UPDATE OF a`;
  const batches: EventBatch[] = [];
  for (const { spec, untouched, ...key } of open) {
    const history = untouched ? [] : await loadEvents(tx, key);
    const state = foldEvents(history);
    const calls = endPendingCalls(state, "cancelled");
    const ending = cancelled(storedSpec(spec), state);
    batches.push({ ...key, sequence: history.length, events: [...calls, { type: "ended", ending }] });
  }
  await appendEvents(services, tx, batches);
  return open.map(({ runId }) => runId);
}
