import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { type Outcome, overturns } from "@crosscheck/core/reviews/outcome";
import { plural } from "@crosscheck/core/text/format";
import type { QueueGroup } from "@crosscheck/server/reviews/list-queue";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useCauseLabel } from "@/features/runs/cause-label";
import { callApi, isConflict } from "@/host/call-api";
import { keepText, keptText } from "@/host/kept-text";
import type { Query } from "@/host/query";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { submitByKey } from "@/ui/key";
import { Notice } from "@/ui/notice";
import { blameLabel } from "./blame-choices";
import { ReasonFields } from "./reason-fields";

/** Blind items and passes have no cause in common. */
export function canDecideGroup({ verdict, count, taken }: QueueGroup): boolean {
  return count - taken > 1 && (verdict === "failed" || verdict === "inconclusive");
}

interface GroupDialogProps {
  group: QueueGroup;
  filter: Query;
  /** Where the note is kept. */
  textKey: string;
  onChanged(): Promise<void>;
  onDecided(): Promise<void>;
  onClose(): void;
}

export function GroupDialog({
  group: { cause, verdict, count, taken, upTo },
  filter,
  textKey,
  onChanged,
  onDecided,
  onClose,
}: GroupDialogProps): ReactNode {
  const causeLabel = useCauseLabel();
  const [outcome, setOutcome] = useState<Outcome>("bad");
  const { busy, error, perform } = useAction();
  const offered = Math.max(0, count - taken);
  const overturning = overturns(outcome, verdict);
  const blamable =
    cause === "score"
      ? shippedRubrics.general.criteria.map(({ id }) => `criterion:${id}`)
      : [`verifier:${cause}`];
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const body = {
      ...filter,
      cause,
      verdict,
      upTo,
      offered,
      outcome,
      note: keptText(textKey),
      wrong: new FormData(event.currentTarget).get("wrong"),
    };
    perform(
      () =>
        callApi("/api/internal/review/group", { body }).then(onDecided, async (failure) => {
          if (isConflict(failure)) await onChanged();
          throw failure;
        }),
      () => {
        keepText(textKey, "");
        onClose();
      },
    );
  };
  return (
    <Dialog
      title={`Decide ${plural(offered, "item")}: ${causeLabel(cause)}`}
      text="Items that arrive from now on, or that someone else has taken, are left open. Each decision can be reopened."
      onClose={onClose}
    >
      <form onSubmit={submit} onKeyDown={submitByKey} className="space-y-4">
        <fieldset className="flex gap-5 text-sm">
          <legend className="mb-1 font-medium">The work is</legend>
          {(["bad", "good"] as const).map((choice) => (
            <label key={choice} className="flex items-center gap-2 capitalize">
              <input
                type="radio"
                name="outcome"
                className="accent-accent"
                checked={outcome === choice}
                onChange={() => setOutcome(choice)}
              />{" "}
              {choice}
            </label>
          ))}
        </fieldset>
        <ReasonFields
          textKey={textKey}
          label={overturning ? "Reason" : "Note"}
          required={overturning}
          choices={
            overturning
              ? blamable.map((value) => ({ value, label: blameLabel(value, causeLabel).replace(/^t/, "T") }))
              : []
          }
          preselect={blamable.length === 1}
        />
        <Notice>{error}</Notice>
        <Button type="submit" variant="primary" busy={busy} disabled={offered === 0}>
          Mark {offered} as {outcome}
        </Button>
      </form>
    </Dialog>
  );
}
