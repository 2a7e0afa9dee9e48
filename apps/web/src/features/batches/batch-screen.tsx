import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { formatShare, formatShareInterval } from "@crosscheck/core/batches/format-estimate";
import { formatCostPerPass } from "@crosscheck/core/ledger/format-usage";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { BatchDetail } from "@crosscheck/server/batches/batch-detail";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { BudgetMeter } from "@/features/costs/budget-meter";
import { totalSpendFigure } from "@/features/costs/usage-figures";
import { verdictFigures } from "@/features/overview/verdict-figures";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { FigureTiles } from "@/ui/figure-tiles";
import { Notice } from "@/ui/notice";
import { BatchHeader } from "./batch-header";
import { isLive, refreshSeconds, VerdictBar } from "./batch-status";
import { ColumnsCard } from "./columns-card";
import { ConfusionCards } from "./confusion-cards";
import { GridCard } from "./grid-card";

export async function BatchScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const [{ id = "" }, query] = await Promise.all([props.params, readQuery(props)]);
  // The status is read first. A grid that was older than a "finished" would never be refreshed.
  const detail = await session.batchDetail(id);
  const [grid, projects] = await Promise.all([session.batchGrid(id, query), session.projects()]);
  if (!detail || grid === null) notFound();
  const { batch, abandoned } = detail;
  return (
    <div className="space-y-4">
      <BatchHeader
        detail={detail}
        canAct={session.actor.role !== "viewer"}
        showProject={projects.length > 1}
      />
      {isLive(batch) && <AutoRefresh seconds={refreshSeconds(batch.size)} />}
      {isLive(batch) && !batch.recorded && <WorkerWarning />}
      {abandoned && (
        <Notice tone="warning">
          {`The command that recorded this batch has sent nothing for over an hour, and ${plural(batch.missing, "run")} never came.`}
        </Notice>
      )}
      <BatchProgress detail={detail} />
      <BatchFigures batch={batch} />
      <ColumnsCard detail={detail} />
      <ConfusionCards batch={batch} query={query} />
      <GridCard detail={detail} grid={grid} query={query} />
    </div>
  );
}

function BatchProgress({ detail }: { detail: BatchDetail }): ReactNode {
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

function BatchFigures({ batch }: { batch: Batch }): ReactNode {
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
            `${formatNumber(counts.passed)} of ${formatNumber(finishedRuns(counts) - batch.stoppedByBudget)}`,
            `95% interval ${formatShareInterval(passRate)}`,
            counts.unchecked > 0 && `${formatNumber(counts.unchecked)} unchecked`,
          ]
        : ["no verdict yet"],
      href: cases("passed"),
    },
    ...verdictFigures(counts, cases),
    { ...totalSpendFigure(usage, calls), label: isLive(batch) ? "Spend so far" : "Spend" },
    {
      label: "Per verified result",
      value: costPerVerifiedUsd === null ? "–" : formatCostPerPass(costPerVerifiedUsd, usage),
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
