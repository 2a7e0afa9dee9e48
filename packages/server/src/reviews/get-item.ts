import { hasDemands } from "@crosscheck/core/case/plan";
import { caveatOf } from "@crosscheck/core/run/decide";
import type { Verdict } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { type DraftState, foldEvents, planOf } from "@crosscheck/core/run/run-state";
import type { Draft } from "@crosscheck/core/targets/draft";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { findRun } from "../runs/get-run";
import { loadEventsToShow } from "../runs/load-events";
import { type Review, type StepRow, standingReview, withAuthor } from "../runs/review/review";
import { type Comment, listComments } from "./comments";
import { findItem } from "./find-item";

export type HistoryStep = Omit<StepRow, "itemId" | "authorId" | "author" | "createdAt"> & {
  author: string;
  createdAt: string;
};

/** All that the review screen shows of an item. */
export interface ItemDetail
  extends Pick<
    RunSpec,
    "task" | "system" | "context" | "messages" | "plan" | "producer" | "judge" | "settings"
  > {
  id: string;
  attempt: number;
  /** Null while the item is blind. The drafts are then only the delivered one, with nothing found in it. */
  machine: {
    runId: string;
    verdict: Verdict;
    reason: string;
    cause: string | null;
    caveat: string | null;
  } | null;
  drafts: DraftState[];
  delivered: number | null;
  /** From then on the drafts have no text and no files. */
  prunedAt: string | null;
  /** What earlier attempts were sent back with. */
  notes: string[];
  sentBackDraft: Draft | null;
  canSendBack: boolean;
  review: Review | null;
  /** Whether that decision is the actor's. */
  ownReview: boolean;
  assigneeId: string | null;
  claimer: { id: string; name: string } | null;
  history: HistoryStep[];
  comments: Comment[];
  /** Whether the actor's inbox has something unread about it. */
  unread: boolean;
}

export async function getItem(services: Services, actor: Actor, id: string): Promise<ItemDetail> {
  const { prisma } = services.database;
  const item = await findItem(prisma, id);
  const claimed = item.claimerId !== null && item.claimedUntil !== null && item.claimedUntil > new Date();
  const run = await findRun(services, item.runId);
  const [events, steps, comments, unread, claimer] = await Promise.all([
    loadEventsToShow(prisma, run, item.attempt),
    prisma.review.findMany({ where: { itemId: id }, ...withAuthor }),
    listComments(prisma, id),
    prisma.notification.count({ where: { userId: actor.id, itemId: id, readAt: null } }),
    claimed
      ? prisma.user.findUnique({ where: { id: item.claimerId ?? "" }, select: { id: true, name: true } })
      : null,
  ]);
  const { task, system, context, messages, producer, judge, settings } = run.spec;
  const state = foldEvents(events);
  const { drafts, ending, sentBack } = state;
  const plan = planOf(run.spec, state);
  const caveat = caveatOf({ judge, hasDemands: hasDemands({ ...run.spec, plan }) });
  const machine = {
    runId: run.id,
    verdict: item.verdict,
    reason: ending?.reason ?? "",
    cause: item.cause,
    caveat,
  };
  const work = item.blind
    ? {
        machine: null,
        drafts: drafts.filter(({ number }) => number === ending?.draft).map(bare),
        delivered: 1,
      }
    : { machine, drafts, delivered: ending?.draft ?? null };
  const review = standingReview(item.verdict, steps);
  return {
    ...{ id, attempt: item.attempt, task, system, context, messages, plan, producer, judge, settings },
    ...work,
    prunedAt: run.prunedAt?.toISOString() ?? null,
    notes: sentBack?.notes ?? [],
    sentBackDraft: sentBack?.previous ?? null,
    canSendBack: producer !== null && run.attempt === item.attempt && !run.prunedAt,
    review,
    ownReview: steps.some((step) => step.id === review?.id && step.authorId === actor.id),
    assigneeId: item.assigneeId,
    claimer,
    history: steps.map(({ itemId: _item, authorId: _author, author, createdAt, ...step }) => ({
      ...step,
      author: author.name,
      createdAt: createdAt.toISOString(),
    })),
    comments,
    unread: unread > 0,
  };
}

/** The work alone. That a draft is a repair or a third try would give its findings away. */
function bare({ stage, reply, files, transcript }: DraftState): DraftState {
  const usage = { inputTokens: null, outputTokens: null };
  return {
    number: 1,
    stage: "produce",
    reply,
    files,
    transcript: stage === "given" ? transcript : transcript?.filter(({ type }) => type === "tool"),
    thinking: "",
    stop: null,
    usage,
    verification: null,
    score: null,
    judgeResults: [],
  };
}
