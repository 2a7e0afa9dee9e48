import { overturns } from "@crosscheck/core/reviews/outcome";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { useCauseLabel } from "@/features/runs/cause-label";
import { useForm } from "@/host/use-form";
import { Dialog } from "@/ui/dialog";
import { Form, Submit } from "@/ui/form";
import { Radios } from "@/ui/radios";
import { blameChoices } from "./blame-choices";
import { NoteField } from "./note-field";
import { answerKey, noteKey } from "./unconfirmed";
import type { Pending } from "./use-decisions";

function wording({ item, outcome, sendBack, afterwards }: Pending): {
  title: string;
  text: string;
  submit: string;
} {
  const verdict = `${item.machine?.verdict}: ${item.machine?.reason.replace(/\.$/, "")}.`;
  if (afterwards)
    return {
      title: "You and the machine disagree",
      text: `Your answer, ${outcome}, is recorded. The verdict was ${verdict}`,
      submit: "Save the reason",
    };
  if (sendBack)
    return {
      title: "Send it back",
      text: "The producer gets its draft and your note. The new attempt is verified and judged again.",
      submit: "Send back",
    };
  return {
    title: "Overturn the verdict",
    text: `It stays on record as ${verdict}`,
    submit: `Mark as ${outcome}`,
  };
}

export function ReasonDialog({
  pending,
  onConfirm,
  onClose,
}: {
  pending: Pending;
  onConfirm(wrong: string | null): void;
  onClose(): void;
}): ReactNode {
  const causeLabel = useCauseLabel();
  const { item, outcome, sendBack } = pending;
  const { title, text, submit } = wording(pending);
  const choices = overturns(outcome, item.machine?.verdict ?? null) ? blameChoices(item, causeLabel) : [];
  const form = useForm({
    initial: { wrong: (outcome === "good" && choices[0]?.value) || null },
    // The next item appears at once, and takes the next key.
    send: async ({ wrong }) => flushSync(() => onConfirm(wrong)),
    refresh: false,
  });
  return (
    <Dialog title={title} text={text} onClose={onClose}>
      <Form form={form} className="space-y-4">
        <NoteField textKey={noteKey(item.id)} label={sendBack ? "What should change" : "Reason"} required />
        {outcome === "bad" && !pending.afterwards && (
          <NoteField textKey={answerKey(item.id)} label="The right answer, if you know it" required={false} />
        )}
        <Radios legend="What was wrong" choices={choices} {...form.bind("wrong")} />
        <div className="flex items-center gap-3">
          <Submit form={form}>{submit}</Submit>
          <span className="text-xs text-muted max-md:hidden">Ctrl or ⌘ + Enter</span>
        </div>
      </Form>
    </Dialog>
  );
}
