import type { RunStatus } from "@crosscheck/core/run/run";
import type { Transaction } from "@crosscheck/db/database";
import { LRUCache } from "lru-cache";
import type { BatchRecord } from "./batch-record";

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
const edition = 4;

/** The rows that were read last, by the length of their JSON. Callers share them, and so must not change them. */
const parsed = new LRUCache<string, Computed<unknown>>({ maxSize: 4_000_000 });

/**
 * A figure of each batch, computed from its runs or taken from the cache. Nothing has to invalidate the
 * cache: a row is used only while the batch has as many runs and attempts as it had then.
 */
export async function cachedFor<Value>(
  db: Transaction,
  batches: BatchRecord[],
  kind: string,
  compute: (batch: BatchRecord) => Promise<Computed<Value>>,
): Promise<(Computed<Value> & { batch: BatchRecord })[]> {
  const ids = batches.map(({ id }) => id);
  // Read before the runs, so that a change in between makes the row stale and not wrong.
  const later = await db.$queryRaw<{ id: string; attempts: number }[]>`
    SELECT id::text, (SELECT coalesce(sum(attempt), 0)::int FROM run WHERE "batchId" = b.id AND attempt > 1) AS attempts
    FROM unnest(${ids}::uuid[]) AS b(id)`;
  const stampOf = ({ id, placed }: BatchRecord): string =>
    `${edition}/${placed}/${later.find((row) => row.id === id)?.attempts}`;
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
