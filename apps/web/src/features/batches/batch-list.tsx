import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { formatShare } from "@crosscheck/core/batches/format-estimate";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { ReactNode } from "react";
import { CostTotal } from "@/features/costs/cost-total";
import { AutoRefresh } from "@/ui/auto-refresh";
import { LinkRow } from "@/ui/link-row";
import { ModelName } from "@/ui/model-name";
import { Time } from "@/ui/time";
import { BatchStatus, isLive, refreshSeconds, VerdictBar } from "./batch-status";
import { ColumnName } from "./column-name";
import { PassRate } from "./estimates";
import { GitLabel } from "./git-label";

export function BatchList({ batches }: { batches: Batch[] }): ReactNode {
  const liveRuns = batches.filter(isLive).reduce((sum, { size }) => sum + size, 0);
  return (
    <>
      {liveRuns > 0 && <AutoRefresh seconds={refreshSeconds(liveRuns)} />}
      <ul aria-label="Batches" className="@container divide-y">
        {batches.map((batch) => (
          <BatchRow key={batch.id} batch={batch} />
        ))}
      </ul>
    </>
  );
}

function BatchRow({ batch }: { batch: Batch }): ReactNode {
  const { counts, size, producers } = batch;
  const done = finishedRuns(counts) - batch.stoppedByBudget;
  return (
    <LinkRow
      href={`/batches/${batch.id}`}
      className="grid grid-cols-[minmax(0,1fr)_7.5rem] gap-x-4 gap-y-1.5 @3xl:grid-cols-[6rem_minmax(0,1fr)_14rem_8.5rem_5rem]"
    >
      <span>
        <BatchStatus batch={batch} />
      </span>
      <span className="min-w-0 @max-3xl:order-3 @max-3xl:col-span-2">
        <span className="block truncate">
          <span className="font-medium">{batch.name}</span>
          <span className="text-xs text-muted">
            {batch.suite && ` v${batch.suite.version}`}
            {batch.asIs && ", as is"}
            {batch.recorded && ", recorded"}
          </span>
        </span>
        <span className="block truncate text-xs text-muted">
          <ColumnName producer={producers[0]?.producer ?? null} variant={producers[0]?.variant ?? null} />
          {producers.length > 1 && ` and ${producers.length - 1} more`}
          {batch.judge ? (
            <>
              , judged by <ModelName id={batch.judge} />
            </>
          ) : (
            ", not judged"
          )}
        </span>
        <GitLabel git={batch.git} />
      </span>
      <span className="@max-3xl:order-4">
        <span className="flex items-baseline justify-between gap-2">
          <PassRate rate={batch.passRate} unchecked={counts.unchecked} />
          <span className="text-right text-xs text-muted tabular-nums">
            {done < size && `${formatNumber(done)} of `}
            {plural(size, "run")}
          </span>
        </span>
        {batch.firstPassRate && (
          <span className="block text-xs text-muted tabular-nums">
            First drafts {formatShare(batch.firstPassRate.value)}
          </span>
        )}
        <VerdictBar counts={counts} className="mt-1.5" />
      </span>
      <span className="text-right text-xs leading-5 text-muted @max-3xl:order-5">
        <CostTotal usage={batch.usage} />
      </span>
      <span className="text-right text-xs leading-5 text-muted">
        <Time iso={batch.createdAt} />
      </span>
    </LinkRow>
  );
}
