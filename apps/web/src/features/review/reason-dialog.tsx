import { overturns } from "@crosscheck/core/reviews/outcome";
import type { ReactNode } from "react";
import { useCauseLabel } from "@/features/runs/cause-label";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { submitByKey } from "@/ui/key";
import { blameChoices } from "./blame-choices";
import { ReasonFields } from "./reason-fields";
import { noteKey } from "./unconfirmed";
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
  return (
    <Dialog title={title} text={text} onClose={onClose}>
      <form
        className="space-y-4"
        onKeyDown={submitByKey}
        onSubmit={(event) => {
          event.preventDefault();
          onConfirm(new FormData(event.currentTarget).get("wrong")?.toString() ?? null);
        }}
      >
        <ReasonFields
          textKey={noteKey(item.id)}
          label={sendBack ? "What should change" : "Reason"}
          required
          choices={choices}
          preselect={outcome === "good"}
        />
        <div className="flex items-center gap-3">
          <Button type="submit" variant="primary">
            {submit}
          </Button>
          <span className="text-xs text-muted max-md:hidden">Ctrl or ⌘ + Enter</span>
        </div>
      </form>
    </Dialog>
  );
}
