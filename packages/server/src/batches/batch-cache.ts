import type { RunStatus } from "@crosscheck/core/run/run";
import type { Transaction } from "@crosscheck/db/database";
import { LRUCache } from "lru-cache";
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

export interface Computed<Value> {
  value: Value;
  /** True when no run is waiting or running, so that only a new run or attempt can change the value. */
  settled: boolean;
}

export function isSettled(batch: BatchRecord, rows: { status: RunStatus }[]): boolean {
  return (
    rows.length === batch.placed &&
    rows.every(({ status }) => status === "finished" || status === "cancelled")
  );
}

/** Rises when a figure changes its shape or its meaning, which makes the rows of earlier releases stale. */
const edition = 6;

/** The rows that were read last, by the length of their JSON. Callers share them, and so must not change them. */
const parsed = new LRUCache<string, Computed<unknown>>({ maxSize: 4_000_000 });

/**
 * A figure of each batch, computed from its runs or taken from the cache. Nothing has to invalidate the
 * cache: a row is used only while the batch has as many runs and attempts as it had then, and the same `basis`.
 */
export async function cachedFor<Value>(
  db: Transaction,
  batches: BatchRecord[],
  kind: string,
  compute: (batch: BatchRecord) => Promise<Computed<Value>>,
  basis = "",
): Promise<(Computed<Value> & { batch: BatchRecord })[]> {
  const ids = batches.map(({ id }) => id);
  // Read before the runs, so that a change in between makes the row stale and not wrong.
  const later = await db.$queryRaw<{ id: string; attempts: number }[]>`
    SELECT id::text, (SELECT coalesce(sum(attempt), 0)::int FROM run WHERE "batchId" = b.id AND attempt > 1) AS attempts
    FROM unnest(${ids}::uuid[]) AS b(id)`;
  const stampOf = ({ id, placed }: BatchRecord): string =>
    `${edition}/${placed}/${later.find((row) => row.id === id)?.attempts}${basis}`;
  const keyOf = (batch: BatchRecord): string => `${batch.id} ${kind} ${stampOf(batch)}`;
  const held = new Map(batches.map((batch) => [batch.id, parsed.get(keyOf(batch))]));
  const lacking = ids.filter((id) => !held.get(id));
  const stored =
    lacking.length > 0 ? await db.batchCache.findMany({ where: { batchId: { in: lacking }, kind } }) : [];

  async function load(batch: BatchRecord): Promise<Computed<Value>> {
    const stamp = stampOf(batch);
    const hit = stored.find((row) => row.batchId === batch.id && row.stamp === stamp);
    const computed = hit ? { value: JSON.parse(hit.data), settled: true } : await compute(batch);
    if (!computed.settled) return computed;
    const data = hit?.data ?? JSON.stringify(computed.value);
    parsed.set(keyOf(batch), computed, { size: data.length });
    if (!hit)
      await db.$executeRaw`
        INSERT INTO batch_cache VALUES (${batch.id}::uuid, ${kind}, ${stamp}, ${data})
        ON CONFLICT ("batchId", kind) DO UPDATE SET stamp = excluded.stamp, data = excluded.data`;
    return computed;
  }

  const found: (Computed<Value> & { batch: BatchRecord })[] = [];
  for (const batch of batches)
    found.push({ ...((held.get(batch.id) as Computed<Value> | undefined) ?? (await load(batch))), batch });
  return found;
}
