import { formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import type { RunSummary } from "@crosscheck/server/runs/list-runs";
import type { ReactNode } from "react";
import { CostTotal } from "@/features/costs/cost-total";
import { OutcomeTag } from "@/features/review/outcome-tag";
import { AutoRefresh } from "@/ui/auto-refresh";
import { LinkRow } from "@/ui/link-row";
import { ModelName } from "@/ui/model-name";
import { runStatus, StatusBadge } from "@/ui/status";
import { Time } from "@/ui/time";
import { WithCode } from "@/ui/with-code";

export function RunList({ runs }: { runs: RunSummary[] }): ReactNode {
  return (
    <>
      {runs.some(({ status }) => status === "queued" || status === "running") && <AutoRefresh seconds={2} />}
      <ul aria-label="Runs" className="divide-y">
        {runs.map((run) => (
          <RunRow key={run.id} run={run} />
        ))}
      </ul>
    </>
  );
}

function RunRow({ run }: { run: RunSummary }): ReactNode {
  const used = run.status !== "running" && run.usage.calls > 0;
  const score = run.score === null ? run.caveat : `${run.score} of 10`;
  return (
    <LinkRow
      href={`/runs/${run.id}`}
      className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 gap-y-1 lg:grid-cols-[7rem_minmax(0,1fr)_10rem_5rem] xl:grid-cols-[7rem_minmax(0,1fr)_11rem_7.5rem_5rem]"
    >
      <span className="flex items-center gap-x-2 lg:flex-col lg:items-start">
        <StatusBadge status={runStatus(run)} />
        {run.verdict && <span className="text-xs text-muted tabular-nums lg:mt-0.5 lg:pl-2">{score}</span>}
      </span>
      <span className="min-w-0 max-lg:order-3 max-lg:col-span-2">
        <span className="block truncate font-medium">{run.title}</span>
        <span className="flex items-center gap-2 text-muted">
          {run.live && <span className="shrink-0 rounded border px-1 text-xs">Live</span>}
          {run.outcome && <OutcomeTag outcome={run.outcome} verdict={run.verdict} />}
          <span className="truncate">
            {run.attempt > 1 && `Attempt ${run.attempt}${run.reason ? ": " : ""}`}
            <WithCode text={run.reason} />
          </span>
        </span>
      </span>
      <span className="min-w-0 text-xs leading-5 text-muted tabular-nums max-lg:hidden">
        <span className="block truncate">
          {run.producer ? <ModelName id={run.producer} /> : "Output made elsewhere"}
          {run.variant && ` [${run.variant}]`}
        </span>
        {used && formatTokenTotals(run.usage)}
      </span>
      <span className="text-right text-xs leading-5 text-muted max-xl:hidden">
        {used && <CostTotal usage={run.usage} />}
      </span>
      <span className="text-right text-xs leading-5 text-muted">
        <Time iso={run.createdAt} />
      </span>
    </LinkRow>
  );
}
