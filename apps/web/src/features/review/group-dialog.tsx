import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { type Outcome, overturns } from "@crosscheck/core/reviews/outcome";
import { plural } from "@crosscheck/core/text/format";
import type { QueueGroup } from "@crosscheck/server/reviews/list-queue";
import type { ReactNode } from "react";
import { useCauseLabel } from "@/features/runs/cause-label";
import { api, isConflict, send } from "@/host/api";
import { keepText, keptText } from "@/host/kept-text";
import type { Query } from "@/host/query";
import { useForm } from "@/host/use-form";
import { Dialog } from "@/ui/dialog";
import { Form, FormError, Submit } from "@/ui/form";
import { type Choice, Radios } from "@/ui/radios";
import { blameLabel } from "./blame-choices";
import { NoteField } from "./note-field";

/** Blind items and passes have no cause in common. */
export function canDecideGroup({ verdict, count, taken }: QueueGroup): boolean {
  return count - taken > 1 && (verdict === "failed" || verdict === "inconclusive");
}

const outcomes: Choice<Outcome>[] = [
  { value: "bad", label: "Bad" },
  { value: "good", label: "Good" },
];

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
  group: { cause, verdict, like, count, taken, upTo },
  filter,
  textKey,
  onChanged,
  onDecided,
  onClose,
}: GroupDialogProps): ReactNode {
  const causeLabel = useCauseLabel();
  const offered = Math.max(0, count - taken);
  const blamable =
    cause === "score"
      ? shippedRubrics.general.criteria.map(({ id }) => `criterion:${id}`)
      : [`verifier:${cause}`];
  const form = useForm({
    initial: { outcome: "bad" as Outcome, wrong: cause === "score" ? null : `verifier:${cause}` },
    async send({ outcome, wrong }) {
      if (verdict === null) return;
      const decision = {
        outcome,
        note: keptText(textKey),
        wrong: overturns(outcome, verdict) ? wrong : null,
      };
      const json = { ...filter, cause, verdict, like, upTo, offered, ...decision };
      return send(api.internal.review.group.$post({ json })).then(onDecided, async (failure) => {
        if (isConflict(failure)) await onChanged();
        throw failure;
      });
    },
    after() {
      keepText(textKey, "");
      onClose();
    },
    refresh: false,
  });
  const { outcome } = form.values;
  const overturning = overturns(outcome, verdict);
  return (
    <Dialog
      title={`Decide ${plural(offered, "item")}: ${causeLabel(cause)}`}
      text="Items that arrive from now on, or that someone else has taken, are left open. Each decision can be reopened."
      onClose={onClose}
    >
      <Form form={form} className="space-y-4">
        <Radios legend="The work is" choices={outcomes} {...form.bind("outcome")} />
        <NoteField textKey={textKey} label={overturning ? "Reason" : "Note"} required={overturning} />
        {overturning && (
          <Radios<string | null>
            legend="What was wrong"
            choices={blamable.map((value) => ({
              value,
              label: blameLabel(value, causeLabel).replace(/^t/, "T"),
            }))}
            {...form.bind("wrong")}
          />
        )}
        <FormError form={form} />
        <Submit form={form} disabled={offered === 0}>
          Mark {offered} as {outcome}
        </Submit>
      </Form>
    </Dialog>
  );
}
