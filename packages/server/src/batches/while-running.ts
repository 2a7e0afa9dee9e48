import type { Transaction } from "@crosscheck/db/database";
import type { Computed } from "./batch-cache";
import type { BatchRecord } from "./batch-record";

/** A smaller batch is summed afresh for every request. */
export const largeRuns = 500;
/** A sum is reused for this many times as long as it took, which caps the share of time that watchers can take. */
const reuseFactor = 20;

/** Those of the batches that have runs to do. A run has a reason exactly when it has ended. */
export async function runningAmong(db: Transaction, ids: string[]): Promise<Set<string>> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id::text FROM unnest(${ids}::uuid[]) b(id),
      LATERAL (SELECT FROM run WHERE "batchId" = b.id AND reason IS NULL LIMIT 1) pending`;
  return new Set(rows.map(({ id }) => id));
}

/** Lets the figures of a large batch lag a little while it has runs to do. Its end is seen at once. */
export function reusedWhileRunning<Value>(
  longestReuseMilliseconds: number,
  compute: (db: Transaction, batch: BatchRecord) => Promise<Computed<Value>>,
): typeof compute {
  const recent = new Map<string, Computed<Value>>();
  return async (db, batch) => {
    const key = `${batch.id} ${batch.placed}`;
    const known = recent.get(key);
    if (known && (await runningAmong(db, [batch.id])).size > 0) return known;
    const start = performance.now();
    const computed = await compute(db, batch);
    recent.delete(key);
    if (computed.settled || batch.placed <= largeRuns) return computed;
    recent.set(key, computed);
    const reuse = Math.min(reuseFactor * (performance.now() - start), longestReuseMilliseconds);
    setTimeout(() => recent.get(key) === computed && recent.delete(key), reuse).unref();
    return computed;
  };
}
