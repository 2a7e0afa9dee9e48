import type { Transaction } from "@crosscheck/db/database";
import { Refusal } from "../platform/refusal";
import { type Review, standingReview, withAuthor } from "../runs/review/review";
import type { ItemRow } from "./find-item";

export async function findStanding(tx: Transaction, { id, verdict }: ItemRow): Promise<Review | null> {
  return standingReview(verdict, await tx.review.findMany({ where: { itemId: id }, ...withAuthor }));
}

/** Refuses to act on a decision that has been reopened or replaced since its reader saw it. */
export async function requireStanding(tx: Transaction, item: ItemRow, decision: number): Promise<Review> {
  const review = await findStanding(tx, item);
  if (!review) throw new Refusal(409, "This item is open already.");
  if (review.id !== decision)
    throw new Refusal(409, `${review.author} has since decided that this work is ${review.outcome}.`);
  return review;
}
