import { InputError } from "@crosscheck/core/input-error";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import type { Transaction } from "@crosscheck/db/database";
import type { AttemptKey } from "../platform/queue";
import { Refusal } from "../platform/refusal";
import { loadPlan } from "../runs/load-events";
import { type Review, standingReview, withAuthor } from "../runs/review/review";
import type { ItemRow } from "./find-item";

/** Refuses to blame a verifier or a criterion that the attempt did not have. */
export async function requireBlamable(
  db: Transaction,
  spec: RunSpec,
  attempt: AttemptKey,
  wrong: string,
): Promise<void> {
  const { rubric, judge } = spec;
  const { checks } = await loadPlan(db, spec, attempt);
  const criteria =
    judge === null ? [] : [...rubric.criteria, ...rubric.required].map(({ id }) => `criterion:${id}`);
  const choices = [
    ...new Set(checks.map(({ verifier }) => `verifier:${verifier}`)),
    ...criteria,
    "unchecked",
  ];
  if (!choices.includes(wrong))
    throw new InputError(`This run has no ${wrong}. Name one of: ${choices.join(", ")}.`);
}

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
