import { limitedText } from "@crosscheck/core/case/case";
import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { overturns } from "@crosscheck/core/reviews/outcome";
import { checkModels } from "@crosscheck/core/run/open-models";
import { foldEvents } from "@crosscheck/core/run/run-state";
import type { Draft } from "@crosscheck/core/targets/draft";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { z } from "zod";
import { countResults } from "../ledger/count-results";
import { supersedeCalls } from "../ledger/event-calls";
import { type Actor, requireRole } from "../platform/actor";
import { pruned } from "../platform/pruned";
import type { AttemptKey } from "../platform/queue";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { appendEvents } from "../runs/append-events";
import { findRun, type RunRecord } from "../runs/get-run";
import { loadEvents } from "../runs/load-events";
import { noteSchema, outcomeSchema, type Review, wrongSchema } from "../runs/review/review";
import { logAction } from "../team/audit-log";
import { findStanding, requireBlamable } from "./decision-rules";
import { findItem, type ItemRow, itemOfAttempt, lockItem } from "./find-item";

/** Queues the attempt after this one, which begins with its delivered draft, its plan and the note. */
export async function startNextAttempt(
  services: Services,
  tx: Transaction,
  { runId, attempt }: AttemptKey,
  note: string,
): Promise<void> {
  const next = { runId, attempt: attempt + 1 };
  const waiting = {
    attempt: next.attempt,
    status: "queued",
    verdict: null,
    reason: null,
    cause: null,
    score: null,
    outcome: null,
  } as const;
  await tx.$executeRaw`SELECT FROM run WHERE id = ${runId}::uuid FOR NO KEY UPDATE`;
  await countResults(tx, [{ runId, attempt }], -1);
  if ((await tx.run.updateMany({ where: { id: runId, attempt }, data: waiting })).count === 0) {
    throw new Refusal(409, "The run has a later attempt already, so this one cannot be sent back.");
  }
  const { drafts, ending, sentBack, planning } = foldEvents(await loadEvents(tx, { runId, attempt }));
  const delivered = drafts.find(({ number }) => number === ending?.draft) ?? sentBack?.previous;
  const notes = [...(sentBack?.notes ?? []), note].filter(Boolean);
  await tx.attempt.create({ data: { runId, number: next.attempt } });
  await appendEvents(services, tx, [
    {
      ...next,
      sequence: 0,
      events: [
        { type: "sent-back", notes, previous: delivered ? startingPoint(delivered) : null },
        ...(planning ? [{ type: "planned" as const, ...planning }] : []),
      ],
    },
  ]);
  await supersedeCalls(tx, [runId]);
  await services.queues.attempts.add(tx, [next]);
}

function startingPoint({ stage, reply, files, stop, usage, transcript }: Draft): Draft {
  return { number: 0, stage, reply, thinking: "", files, stop, usage, transcript };
}

export const decisionSchema = z.object({
  outcome: outcomeSchema.describe("What you make of the work."),
  note: noteSchema.nullish().describe("The reason. With `sendBack`, the producer gets it as feedback."),
  expected: limitedText("expected answer", limits.task)
    .trim()
    .overwrite(storable)
    .nullish()
    .describe("The right answer, for a case that is saved from the run. The producer never gets it."),
  sendBack: z.boolean().nullish().describe("Starts the run's next attempt. Only with the outcome `bad`."),
  wrong: wrongSchema.nullish(),
  attempt: z
    .int()
    .min(1)
    .max(1_000_000)
    .nullish()
    .describe("The attempt that you looked at. By default the latest."),
});

type Decision = z.infer<typeof decisionSchema>;

/** For the API, whose caller can read the verdict and so is never blind. */
export async function decideRun(
  services: Services,
  actor: Actor,
  runId: string,
  input: z.input<typeof decisionSchema>,
): Promise<Review> {
  requireRole(actor, "member", "decide reviews");
  const decision = parseInput(decisionSchema, input);
  const run = await findRun(services, runId);
  return decide(services, actor, run, decision, async (tx) => {
    const item = await lockItem(
      tx,
      await itemOfAttempt(tx, { runId: run.id, attempt: decision.attempt ?? run.attempt }),
    );
    return { ...item, blind: false };
  });
}

export async function decideItem(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof decisionSchema>,
): Promise<Review> {
  requireRole(actor, "member", "decide reviews");
  const decision = parseInput(decisionSchema, input);
  const run = await findRun(services, (await findItem(services.database.prisma, id)).runId);
  return decide(services, actor, run, decision, (tx) => lockItem(tx, id));
}

async function decide(
  services: Services,
  actor: Actor,
  run: RunRecord,
  decision: Decision,
  lock: (tx: Transaction) => Promise<ItemRow>,
): Promise<Review> {
  const { outcome } = decision;
  const [note, sendBack] = [decision.note ?? "", decision.sendBack ?? false];
  if (run.prunedAt) throw pruned("it can be neither decided nor sent back");
  if (sendBack) {
    if (outcome === "good")
      throw new InputError('Good work is not sent back. Give the outcome "bad", or leave out "sendBack".');
    if (run.spec.producer === null)
      throw new InputError(
        "This run has no producer to send the work back to. Decide it without sending it back.",
      );
    await checkModels({ ...run.spec, given: null }, services.providers.open, new AbortController().signal);
  }

  const { itemId, review } = await services.database.prisma.$transaction(async (tx) => {
    const item = await lock(tx);
    if (decision.wrong) await requireBlamable(tx, run.spec, item, decision.wrong);
    if (item.outcome)
      throw new Refusal(
        409,
        `${(await findStanding(tx, item))?.author} has already decided that this work is ${item.outcome}. Reopen it to decide again.`,
      );
    const wrong = overturns(outcome, item.verdict) ? (decision.wrong ?? null) : null;
    const decided = {
      outcome,
      note,
      expected: decision.expected || undefined,
      wrong,
      sendBack,
      blind: item.blind,
    };
    const { id, createdAt } = await tx.review.create({
      data: { ...decided, itemId: item.id, authorId: actor.id, action: "decided" },
    });
    await tx.reviewItem.update({
      where: { id: item.id },
      data: { outcome, wrong, decidedAt: createdAt, blind: false, claimerId: null, claimedUntil: null },
    });
    await tx.run.updateMany({ where: { id: run.id, attempt: item.attempt }, data: { outcome } });
    if (sendBack) await startNextAttempt(services, tx, item, note);
    await logAction(
      tx,
      actor,
      sendBack ? "Sent a run back" : "Decided a review",
      `Attempt ${item.attempt}, ${item.verdict}, is ${outcome}`,
      run.id,
    );
    const shown = { id, ...decided, author: actor.name, createdAt: createdAt.toISOString() };
    return { itemId: item.id, review: { ...shown, overturns: overturns(outcome, item.verdict) } };
  });
  services.notices.publish({ type: "review", itemId });
  if (sendBack) services.notices.publish({ type: "queued" });
  return review;
}
