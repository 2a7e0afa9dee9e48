import type { Transaction } from "@crosscheck/db/database";
import type { ReviewItem } from "@crosscheck/db/generated/client";
import { validate as isUuid, v7 as uuid } from "uuid";
import { pruned } from "../platform/pruned";
import type { AttemptKey } from "../platform/queue";
import { Refusal } from "../platform/refusal";

export type ItemRow = ReviewItem;

export async function findItem(db: Transaction, id: string): Promise<ItemRow> {
  const item = isUuid(id) ? await db.reviewItem.findUnique({ where: { id } }) : null;
  if (!item) throw new Refusal(404, "There is no such review item.");
  return item;
}

/** The item as it stands once every other change to it has committed. It stays so until the transaction ends. */
export async function lockItem(tx: Transaction, id: string): Promise<ItemRow> {
  if (isUuid(id)) await tx.$executeRaw`SELECT FROM review_item WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return findItem(tx, id);
}

/**
 * For a transaction that opens an item, after it has written that item. Pruning passes over a run that is
 * locked or has an open item, so an open item always has its drafts.
 */
export async function keepDrafts(tx: Transaction, runId: string): Promise<void> {
  const [run] = await tx.$queryRaw<{ prunedAt: Date | null }[]>`
    SELECT "prunedAt" FROM run WHERE id = ${runId}::uuid FOR NO KEY UPDATE`;
  if (run?.prunedAt) throw pruned("there is no work left to review");
}

/** The id of an attempt's item. An unchecked one, or a pass that was not drawn, gets one now, since anything may be reviewed. */
export async function itemOfAttempt(tx: Transaction, { runId, attempt }: AttemptKey): Promise<string> {
  const found = await tx.attempt.findUnique({
    where: { runId_number: { runId, number: attempt } },
    select: {
      status: true,
      verdict: true,
      cause: true,
      item: { select: { id: true } },
      run: { select: { projectId: true, producer: true } },
    },
  });
  if (!found) throw new Refusal(404, `The run has no attempt ${attempt}.`);
  const { status, verdict, cause, item, run } = found;
  if (item) return item.id;
  if (!verdict) throw new Refusal(409, `Attempt ${attempt} is ${status}, so it has no verdict to review.`);
  await tx.reviewItem.createMany({
    data: [{ id: uuid(), runId, attempt, verdict, cause, ...run }],
    skipDuplicates: true,
  });
  await keepDrafts(tx, runId);
  return (await tx.reviewItem.findUniqueOrThrow({ where: { runId_attempt: { runId, attempt } } })).id;
}
