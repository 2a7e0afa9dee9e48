import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { BatchDetail } from "@crosscheck/server/batches/batch-detail";
import type { ReactNode } from "react";
import { BudgetMeter } from "@/features/costs/budget-meter";
import { isLive, VerdictBar } from "./batch-status";

export function BatchProgress({ detail }: { detail: BatchDetail }): ReactNode {
  const { batch, budget } = detail;
  const { counts, size, stoppedByBudget } = batch;
  const done = size - counts.pending - counts.cancelled - stoppedByBudget;
  if (done === size && !budget) return null;
  const undone = [
    counts.cancelled > 0 && `${formatNumber(counts.cancelled)} cancelled`,
    stoppedByBudget > 0 && `${formatNumber(stoppedByBudget)} stopped by the budget`,
  ];
  return (
    <section aria-label="Progress" className="space-y-3 rounded-lg border bg-surface px-4 py-3">
      {done < size && (
        <div className="space-y-2">
          <p className="flex flex-wrap justify-between gap-x-4 text-sm tabular-nums">
            <span className="font-medium">
              {formatNumber(done)} of {plural(size, "run")} done
              {counts.unchecked > 0 && `, ${formatNumber(counts.unchecked)} unchecked`}
            </span>
            <span className="text-muted">
              {isLive(batch)
                ? outlook(detail)
                : `${undone.filter(Boolean).join(" and ")}, which no rate counts`}
            </span>
          </p>
          <VerdictBar counts={counts} className="h-2" />
        </div>
      )}
      {budget && <BudgetMeter id={batch.id} status={budget} />}
    </section>
  );
}

function outlook({ batch, secondsLeft }: BatchDetail): string {
  if (batch.status === "queued") return "Waiting for a worker. Single runs and smaller batches go first";
  if (secondsLeft === null) return "Working out the time left";
  if (secondsLeft < 10) return "A few seconds left";
  if (secondsLeft < 55) return `About ${Math.round(secondsLeft / 10) * 10} s left`;
  const minutes = Math.round(secondsLeft / 60);
  return minutes < 90
    ? `About ${minutes} min left`
    : `About ${formatNumber(Math.round(minutes / 6) / 10)} h left`;
}
