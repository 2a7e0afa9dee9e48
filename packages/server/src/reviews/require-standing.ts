import type { Transaction } from "@crosscheck/db/database";
import { Refusal } from "../refusal";
import type { ItemRow } from "./find-item";
import { type Review, standingReview, withAuthor } from "./review";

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
