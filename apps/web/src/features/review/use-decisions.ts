import { type Outcome, overturns } from "@crosscheck/core/reviews/outcome";
import { excerpt } from "@crosscheck/core/text/format";
import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import type { Review } from "@crosscheck/server/runs/review/review";
import { useState } from "react";
import { api, send } from "@/host/api";
import { keptText, releaseText } from "@/host/kept-text";
import { answerKey, inFlight, noteKey, setUnconfirmed, type Unconfirmed } from "./unconfirmed";
import type { Queue } from "./use-queue";

/** A decision that waits for its reason. With `afterwards`, it was made blind and stands already. */
export interface Pending {
  item: ItemDetail;
  outcome: Outcome;
  sendBack: boolean;
  afterwards: boolean;
}

/** The reviewer's last decision here, which can be undone. */
interface Last {
  item: ItemDetail;
  text: string;
  /** Null if the server did not take it. */
  recorded: Promise<Review | null>;
}

export interface Decisions {
  pending: Pending | null;
  last: Last | null;
  decide(outcome: Outcome, sendBack?: boolean): void;
  confirm(wrong: string | null): void;
  explain(item: ItemDetail): void;
  cancel(): void;
  /** The server refuses once `review` is not the item's standing decision. */
  reopen(item: ItemDetail, review: Review | null): void;
  undo(): void;
}

const route = api.internal.items[":id"];
const outlivePage = { init: { keepalive: true } };

/** Sends a change of an item, and sees to it that its failure is told. Gives null for one. */
function tracked<Result>(
  { id, task }: ItemDetail,
  { what, outcome }: Pick<Unconfirmed, "what" | "outcome">,
  request: Promise<Result>,
): Promise<Result | null> {
  const entry = { what: `${what} “${excerpt(task, 50)}”`, outcome };
  const settled = request.then(
    (result) => {
      setUnconfirmed(id, null);
      return result;
    },
    (error: Error) => {
      setUnconfirmed(id, { ...entry, problem: error.message });
      return null;
    },
  );
  inFlight.set(id, settled);
  setUnconfirmed(id, { ...entry, problem: null });
  return settled;
}

export function useDecisions(queue: Queue): Decisions {
  const [pending, setPending] = useState<Pending | null>(null);
  const [last, setLast] = useState<Last | null>(null);
  const explain = (item: ItemDetail): void => {
    if (item.review) setPending({ item, outcome: item.review.outcome, sendBack: false, afterwards: true });
  };

  async function record(
    { item, outcome, sendBack, afterwards }: Pending,
    wrong: string | null,
  ): Promise<void> {
    const { id, review: standing } = item;
    const note = keptText(noteKey(id));
    const expected = keptText(answerKey(id));
    const param = { id };
    const blind = item.machine === null;
    const recorded = tracked(
      item,
      afterwards ? { what: "Your reason for", outcome: null } : { what: "Your decision on", outcome },
      afterwards && standing
        ? send(
            route.explanation.$post(
              { param, json: { note, wrong: wrong ?? "", decision: standing.id } },
              outlivePage,
            ),
          ).then(() => standing)
        : send(
            route.decision.$post({ param, json: { outcome, note, expected, sendBack, wrong } }, outlivePage),
          ),
    );
    const saying = (words: string): Last => ({ item, recorded, text: `${words}: ${excerpt(item.task, 60)}` });
    if (!afterwards) setLast(saying("Saving"));
    if (!blind && !afterwards) queue.dismiss(id, recorded);

    const review = await recorded;
    const done = review === null ? null : saying(sendBack ? "Sent back" : `Marked ${outcome}`);
    setLast((current) => (current?.recorded === recorded ? done : current));
    // A blind reviewer stays, to see what the machine found. Their note may yet be their reason.
    const needsReason = blind && review?.overturns;
    if (review !== null && !needsReason) releaseText(noteKey(id), note);
    if (review !== null) releaseText(answerKey(id), expected);
    const shown = review !== null && (blind || afterwards) ? await queue.reload(id) : null;
    if (shown && needsReason) explain(shown);
    inFlight.delete(id);
  }

  async function reopen(item: ItemDetail, review: Review | null): Promise<void> {
    if (!review) return;
    const { id } = item;
    setLast(null);
    await tracked(
      item,
      { what: "Your reopening of", outcome: null },
      send(route.decision.$delete({ param: { id }, json: { decision: review.id } })),
    );
    inFlight.delete(id);
    queue.select(id);
    await queue.reload(id);
  }

  return {
    pending,
    last,
    explain,
    reopen,
    cancel: () => setPending(null),
    decide(outcome, sendBack = false) {
      const { item } = queue;
      if (!item || item.review || inFlight.has(item.id) || (sendBack && !item.canSendBack)) return;
      const decision = { item, outcome, sendBack, afterwards: false };
      const needsNote = sendBack && keptText(noteKey(item.id)).trim() === "";
      if (needsNote || overturns(outcome, item.machine?.verdict ?? null)) setPending(decision);
      else void record(decision, null);
    },
    confirm(wrong) {
      if (pending) void record(pending, wrong);
      setPending(null);
    },
    async undo() {
      setLast(null);
      if (last) await reopen(last.item, await last.recorded);
    },
  };
}
