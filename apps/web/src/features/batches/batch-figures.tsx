import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { formatShare, formatShareInterval } from "@crosscheck/core/batches/format-estimate";
import { formatDollars } from "@crosscheck/core/ledger/format-usage";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { ReactNode } from "react";
import { totalSpendFigure } from "@/features/costs/usage-figures";
import { verdictFigures } from "@/features/overview/verdict-figures";
import { FigureTiles } from "@/ui/figure-tiles";
import { isLive } from "./batch-status";

export function BatchFigures({ batch }: { batch: Batch }): ReactNode {
  const { id, counts, passRate, firstPassRate, usage, costPerVerifiedUsd } = batch;
  const cases = (show: string): string => `/batches/${id}?show=${show}#cases`;
  const calls = `/costs/calls?batch=${id}`;
  const leftOut = usage.uncostedCalls > 0 && `leaves out ${plural(usage.uncostedCalls, "call")}`;
  const figures = [
    {
      label: "Pass rate",
      value: passRate ? formatShare(passRate.value) : "–",
      beside: firstPassRate && `First drafts ${formatShare(firstPassRate.value)}`,
      notes: passRate
        ? [
            `95% interval ${formatShareInterval(passRate)}`,
            `${formatNumber(counts.passed)}\u00a0of\u00a0${formatNumber(finishedRuns(counts) - batch.stoppedByBudget)}`,
            counts.unchecked > 0 && `${formatNumber(counts.unchecked)}\u00a0unchecked`,
          ]
        : ["no verdict yet"],
      href: cases("passed"),
    },
    ...verdictFigures(counts, cases),
    { ...totalSpendFigure(usage, calls), label: isLive(batch) ? "Spend so far" : "Spend" },
    {
      label: "Per verified result",
      value: costPerVerifiedUsd === null ? "–" : formatDollars(costPerVerifiedUsd),
      notes: [
        costPerVerifiedUsd === null
          ? "needs a cost and a pass"
          : leftOut || "judges and failed runs included",
      ],
      href: calls,
    },
  ];
  return <FigureTiles figures={figures} />;
}
