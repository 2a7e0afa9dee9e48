import type { DraftState } from "@crosscheck/core/run/run-state";
import type { HistoryStep, ItemDetail } from "@crosscheck/server/reviews/get-item";
import type { ReactNode } from "react";
import { CompareCard } from "@/features/run/compare-card";
import { ScoresCard } from "@/features/run/scores-card";
import { useCauseLabel } from "@/features/runs/cause-label";
import { Card, CardNote } from "@/ui/card";
import { Time } from "@/ui/time";
import { blameLabel } from "./blame-choices";

export function EvidencePane({
  item,
  draft,
}: {
  item: ItemDetail;
  draft: DraftState | undefined;
}): ReactNode {
  const causeLabel = useCauseLabel();
  const { machine, drafts, history } = item;
  return (
    <section
      aria-label="Evidence"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
      tabIndex={0}
      className="relative min-h-0 min-w-0 space-y-3 overflow-y-auto rounded-lg"
    >
      {history.length > 0 && (
        <Card title="History">
          <ol className="divide-y text-sm">
            {history.map((step) => (
              <li key={step.id} className="px-4 py-2">
                <p>
                  <span className="font-medium">{step.author}</span> {describe(step)}{" "}
                  <span className="text-xs text-muted">
                    <Time iso={step.createdAt} />
                  </span>
                </p>
                {step.wrong && (
                  <p className="text-xs text-muted">Wrong: {blameLabel(step.wrong, causeLabel)}</p>
                )}
                {step.action !== "assigned" && step.note && (
                  <p className="mt-1 border-l-2 border-edge pl-2 whitespace-pre-wrap">{step.note}</p>
                )}
              </li>
            ))}
          </ol>
        </Card>
      )}
      {!machine && (
        <Card title="Hidden until you answer">
          <CardNote>
            This run was drawn at random, and may have passed or failed. Deciding without the machine's
            findings is the only way to learn how often it passes bad work.
          </CardNote>
        </Card>
      )}
      {machine && draft && <CompareCard plan={item.plan} draft={draft} numbered={drafts.length > 1} />}
      {machine && draft && item.judge && (
        <ScoresCard draft={draft} drafts={drafts} mark={item.settings} running={false} />
      )}
    </section>
  );
}

function describe({ action, outcome, note, blind, bulk, sendBack }: HistoryStep): string {
  if (action === "assigned") return `assigned it to ${note || "nobody"}`;
  if (action === "explained") return "gave the reason";
  if (action === "reopened") return "reopened it";
  return [`called it ${outcome}`, blind && "blind", bulk && "with its group", sendBack && "and sent it back"]
    .filter(Boolean)
    .join(", ");
}
