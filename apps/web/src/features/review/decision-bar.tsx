import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import { CornerUpLeft, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { keepText, releaseText, useKeptText } from "@/host/kept-text";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Key } from "@/ui/key";
import { Notice } from "@/ui/notice";
import { answerKey, noteKey } from "./unconfirmed";
import type { Decisions } from "./use-decisions";

interface DecisionBarProps {
  item: ItemDetail;
  decisions: Decisions;
  canDecide: boolean;
  reload(): Promise<unknown>;
}

export function DecisionBar({ item, decisions, canDecide, reload }: DecisionBarProps): ReactNode {
  const { id, review, machine } = item;
  const note = useKeptText(noteKey(id));
  const answer = useKeptText(answerKey(id));
  const { busy, error, perform } = useAction();
  const postNote = (): void =>
    perform(
      () =>
        send(api.internal.items[":id"].comments.$post({ param: { id }, json: { text: note } })).then(reload),
      () => releaseText(noteKey(id), note),
    );
  const agreement =
    review?.blind &&
    machine &&
    (review.overturns
      ? ` The machine disagreed: ${machine.verdict}.`
      : ` The machine agreed: ${machine.verdict}.`);
  return (
    <section
      aria-label="Decision"
      className="z-10 space-y-2 rounded-b-lg border-t bg-surface p-3 text-sm max-xl:sticky max-xl:bottom-0"
    >
      {review && (
        <p role="status" className="font-medium">
          {review.author} decided that this is {review.outcome}
          {review.sendBack && " and sent it back"}.{agreement}
        </p>
      )}
      {!review && item.history.findLast(({ action }) => action === "decided")?.sendBack && (
        <p role="status" className="text-muted">
          Reopening has not stopped the attempt that sending back started. It is on the run's page.
        </p>
      )}
      {!canDecide && <p className="text-muted">As a viewer you can read reviews, and not decide them.</p>}
      {/* The field stays when someone else decides, so that nobody is thrown out of it in mid-word. */}
      {canDecide && (!review || note !== "") && (
        <textarea
          id="decision-note"
          aria-label="Note"
          rows={1}
          placeholder="A note for your decision (n)"
          className="control block field-sizing-content max-h-32 resize-none"
          value={note}
          onChange={({ target }) => keepText(noteKey(id), target.value)}
        />
      )}
      {canDecide && !review && (note !== "" || answer !== "") && (
        <textarea
          aria-label="The right answer"
          rows={1}
          placeholder="The right answer, if you know it. The producer never gets it"
          className="control block field-sizing-content max-h-32 resize-none"
          value={answer}
          onChange={({ target }) => keepText(answerKey(id), target.value)}
        />
      )}
      <Notice>{error}</Notice>
      {canDecide && !review && (
        <div className="flex flex-wrap gap-2">
          <Button className="flex-1 text-good" aria-keyshortcuts="g" onClick={() => decisions.decide("good")}>
            <ThumbsUp /> Good <Key>g</Key>
          </Button>
          <Button className="flex-1 text-bad" aria-keyshortcuts="b" onClick={() => decisions.decide("bad")}>
            <ThumbsDown /> Bad <Key>b</Key>
          </Button>
          <Button
            className="flex-1"
            aria-keyshortcuts="s"
            disabled={!item.canSendBack}
            title={
              item.canSendBack
                ? undefined
                : item.producer
                  ? "The run has a later attempt already"
                  : "This output has no producer to go back to"
            }
            onClick={() => decisions.decide("bad", true)}
          >
            <CornerUpLeft /> Send back <Key>s</Key>
          </Button>
        </div>
      )}
      {canDecide && review && (
        <div className="flex flex-wrap gap-2">
          {review.overturns && !review.wrong && (
            <Button variant="primary" onClick={() => decisions.explain(item)}>
              Say what was wrong
            </Button>
          )}
          {note.trim() !== "" && (
            <Button busy={busy} onClick={postNote}>
              Post my note as a comment
            </Button>
          )}
          {item.prunedAt ? (
            <p className="text-muted">With its text pruned, it cannot be reopened.</p>
          ) : (
            <Button
              aria-keyshortcuts={item.ownReview ? "u" : undefined}
              onClick={() => decisions.reopen(item, review)}
            >
              Reopen {item.ownReview && <Key>u</Key>}
            </Button>
          )}
        </div>
      )}
      {!item.ownReview && <LastDecision decisions={decisions} />}
    </section>
  );
}

export function LastDecision({ decisions: { last, undo } }: { decisions: Decisions }): ReactNode {
  return (
    last && (
      <p role="status" className="flex items-center justify-center gap-2 text-xs text-muted">
        <span className="truncate">{last.text}</span>
        <button
          type="button"
          className="link flex shrink-0 items-center gap-1"
          aria-keyshortcuts="u"
          onClick={undo}
        >
          Undo <Key>u</Key>
        </button>
      </p>
    )
  );
}
