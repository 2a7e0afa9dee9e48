import type { Prisma, Transaction } from "@crosscheck/db/database";
import { validate as isUuid } from "uuid";
import { Refusal } from "../platform/refusal";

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
