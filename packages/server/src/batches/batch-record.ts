import { requireSize } from "@crosscheck/core/batches/require-size";
import { excerpt } from "@crosscheck/core/text/format";
import type { Prisma, Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { validate as isUuid, v7 as uuid } from "uuid";
import type { Actor } from "../platform/actor";
import { findRepeat, type Idempotency } from "../platform/idempotency";
import { Refusal } from "../platform/refusal";

export const batchLimits = {
  runs: 100_000,
  producers: 20,
  repeats: 100,
  name: 200,
  characters: 1e9,
} as const;

export type NewBatch = Omit<Prisma.BatchCreateManyInput, "id" | "createdById">;

/** Stores a batch without runs. `created` is false when a request with the same key got there first. */
export async function storeBatch(
  db: Transaction,
  actor: Actor,
  batch: NewBatch,
  idempotency: Idempotency | null,
): Promise<{ id: string; created: boolean }> {
  requireSize(batch.size, batchLimits.runs);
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

/** A batch's row, without its recipe, which can be large. */
export type BatchRecord = Omit<Prisma.BatchGetPayload<object>, "recipe">;

export const withoutRecipe = { recipe: true } as const;

export async function findBatch(db: Transaction, id: string): Promise<BatchRecord> {
  const batch = isUuid(id) ? await db.batch.findUnique({ where: { id }, omit: withoutRecipe }) : null;
  if (!batch) throw new Refusal(404, "There is no batch with that id.");
  return batch;
}

/** A client may spend long on one run. */
const patienceMilliseconds = 3600_000;

/** Whether the runs that a batch still lacks can be expected. */
export function isFilling({ placed, size, closedAt, recorded, placedAt }: BatchRecord): boolean {
  return placed < size && !closedAt && (!recorded || Date.now() - placedAt.getTime() < patienceMilliseconds);
}
