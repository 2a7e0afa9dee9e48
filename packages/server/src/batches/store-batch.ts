import { requireSize as requireAtMost } from "@crosscheck/core/batches/require-size";
import { excerpt } from "@crosscheck/core/text/format";
import type { Prisma, Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { v7 as uuid } from "uuid";
import type { Actor } from "../platform/actor";
import { findRepeat, type Idempotency } from "../platform/idempotency";

export const batchLimits = {
  runs: 100_000,
  producers: 20,
  repeats: 100,
  name: 200,
  characters: 1e9,
} as const;

export type NewBatch = Omit<Prisma.BatchCreateManyInput, "id" | "createdById">;

export function requireSize(runs: number): void {
  requireAtMost(runs, batchLimits.runs);
}

/** Stores a batch without runs. `created` is false when a request with the same key got there first. */
export async function storeBatch(
  db: Transaction,
  actor: Actor,
  batch: NewBatch,
  idempotency: Idempotency | null,
): Promise<{ id: string; created: boolean }> {
  requireSize(batch.size);
  const id = uuid();
  const name = storable(excerpt(batch.name, batchLimits.name));
  const { count } = await db.batch.createMany({
    data: [{ ...batch, ...idempotency, id, name, createdById: actor.id }],
    skipDuplicates: true,
  });
  return {
    id: count === 1 ? id : ((await findRepeat(db, "batch", actor, idempotency)) ?? id),
    created: count === 1,
  };
}
