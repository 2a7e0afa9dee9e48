import type { Results } from "../runs/results";
import type { WebhookEvents } from "../webhooks/webhook";

type Counts = Pick<Results, "runs" | "failed">;

/** A G-test of two equal rates passes this about once in 6,000 hours, so that looking all day raises no alarm. */
const beyondChance = 13;

const logLikelihood = ({ runs, failed }: Counts): number =>
  [failed, runs - failed].reduce((sum, count) => sum + (count > 0 ? count * Math.log(count / runs) : 0), 0);

/**
 * Whether the recent failure rate has risen above the baseline's, or is back. Between the two, and with too few
 * runs, it is `unclear`, so that a rate that hovers at the limit makes one episode.
 */
export function failureTrend(
  recent: Counts,
  baseline: Counts,
  { points, leastRuns }: NonNullable<WebhookEvents["failureRise"]>,
): "risen" | "normal" | "unclear" {
  if (Math.min(recent.runs, baseline.runs) < leastRuns) return "unclear";
  const rise =
    (100 * (recent.failed * baseline.runs - baseline.failed * recent.runs)) / (recent.runs * baseline.runs);
  if (rise < points / 2) return "normal";
  const pooled = { runs: recent.runs + baseline.runs, failed: recent.failed + baseline.failed };
  const evidence = 2 * (logLikelihood(recent) + logLikelihood(baseline) - logLikelihood(pooled));
  return rise >= points && evidence >= beyondChance ? "risen" : "unclear";
}
