import { formatShare, formatShareInterval } from "@crosscheck/core/batches/format-estimate";
import { readScale } from "@crosscheck/core/batches/scale-of";
import type { BatchSummary } from "@crosscheck/core/batches/summarize-batch";
import { formatNumber } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";

export const none: ReactNode = <span className="text-muted">–</span>;

interface PassRateProps {
  rate: BatchSummary["passRate"];
  /** How many runs were unchecked. No rate is shown without it. */
  unchecked: number;
}

export function PassRate({ rate, unchecked }: PassRateProps): ReactNode {
  if (!rate) return none;
  return (
    <span className="whitespace-nowrap tabular-nums">
      <span className="font-medium">{formatShare(rate.value)}</span>{" "}
      <span className="text-xs text-muted" title="95% interval">
        {formatShareInterval(rate)}
      </span>
      {unchecked > 0 && <span className="block text-xs text-open">{formatNumber(unchecked)} unchecked</span>}
    </span>
  );
}

interface ScoresProps {
  scores: BatchSummary["scores"];
  /** Those of the first drafts, to show where each score came from. */
  first?: BatchSummary["scores"];
}

/** One line a rubric, since scores by different rubrics are never averaged. */
export function Scores({ scores, first }: ScoresProps): ReactNode {
  if (scores.length === 0) return none;
  return scores.map(({ scale, value, interval }) => {
    const before = first?.find((score) => score.scale === scale);
    return (
      <span key={scale} title={scale} className="block whitespace-nowrap tabular-nums">
        {before && <span className="text-muted">{before.value.toFixed(2)} → </span>}
        <span className="font-medium">{value.toFixed(2)}</span>{" "}
        <span className="text-xs text-muted">
          {interval && `${interval.low.toFixed(1)}–${interval.high.toFixed(1)} `}
          {scores.length > 1 && readScale(scale).rubric}
        </span>
      </span>
    );
  });
}
