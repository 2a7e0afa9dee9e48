import { InputError } from "@crosscheck/core/input-error";
import { sameness } from "@crosscheck/core/judge/independence";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { listModels } from "../models/list-models";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { findRun, type RunRecord } from "../runs/get-run";
import { standingReview, withAuthor } from "../runs/review/review";

/** What a run's reviewers said was wrong with it, as a case can test it. */
export interface Rejection {
  attempt: number;
  /** Its delivered draft, where it has one. */
  draft: number | null;
  /** A person found it bad, or it failed and nobody found it good. */
  isRejected: boolean;
  question: string | null;
  expected: string | null;
}

/** Of attempt `wanted`. By default, of the last that a person rejected, or else of the latest. */
export async function findRejection(
  db: Transaction,
  run: RunRecord,
  wanted?: number | null,
): Promise<Rejection> {
  const rows = await db.attempt.findMany({
    where: { runId: run.id, number: wanted ?? undefined },
    select: {
      number: true,
      draft: true,
      verdict: true,
      item: { select: { verdict: true, reviews: withAuthor } },
    },
    orderBy: { number: "desc" },
  });
  const attempts = rows.map(({ item, ...row }) => ({
    ...row,
    review: item && standingReview(item.verdict, item.reviews),
  }));
  const found = attempts.find(({ review }) => review?.outcome === "bad") ?? attempts[0];
  if (!found) throw new InputError(`The run has no attempt ${wanted}.`);
  const { number, draft, verdict, review } = found;
  const note = review?.outcome === "bad" && review.note;
  return {
    attempt: number,
    draft,
    isRejected: review ? review.outcome === "bad" : verdict === "failed",
    // A note may be a complaint or an order, and this asks the same of both.
    question: note
      ? `A reviewer rejected an answer to this task, saying: "${note}" Is this answer free of that fault?`
      : null,
    expected: review?.expected ?? null,
  };
}

export const attemptSchema = z.int().min(1).max(1_000_000).nullish();

/** What the dialog offers. */
export interface CaseProposal extends Rejection {
  /** Whether the run has a reference of its own, which stays unless another is written. */
  hasExpected: boolean;
  judge: string | null;
  judges: string[];
}

export async function proposeCase(
  services: Services,
  actor: Actor,
  runId: string,
  attempt?: string,
): Promise<CaseProposal> {
  requireRole(actor, "member", "change suites");
  const run = await findRun(services, runId);
  const { judge, producer, expected } = run.spec;
  const { models } = await listModels(services);
  const others = models
    .filter((model) => producer === null || !sameness({ id: producer }, model))
    .map(({ id }) => id);
  return {
    ...(await findRejection(
      services.database.prisma,
      run,
      parseInput(attemptSchema, attempt && Number(attempt)),
    )),
    hasExpected: expected !== undefined,
    judge,
    judges: [...new Set([...(judge ? [judge] : []), ...others])],
  };
}
