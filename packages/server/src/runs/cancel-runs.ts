import { endPendingCalls } from "@crosscheck/core/ledger/call-model";
import { cancelled } from "@crosscheck/core/run/decide";
import { foldEvents } from "@crosscheck/core/run/run-state";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import type { Transaction } from "@crosscheck/db/database";
import type { EventBatch } from "../platform/event-batch";
import type { AttemptKey } from "../platform/queue";
import type { Services } from "../platform/services";
import { appendEvents } from "./append-events";
import { loadEvents } from "./load-events";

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
