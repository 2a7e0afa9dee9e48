import { compareBatches, pairCases } from "@crosscheck/core/batches/compare-batches";
import type { Comparison } from "@crosscheck/core/batches/comparison";
import { type ProducerPair, pairProducers, worstFirst } from "@crosscheck/core/batches/pair-producers";
import { groupBy, type ResultRow } from "@crosscheck/core/batches/result-row";
import { type BatchSummary, costPerVerified, summarizeBatch } from "@crosscheck/core/batches/summarize-batch";
import type { Call } from "@crosscheck/core/ledger/call";
import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";

export interface RunResult extends ResultRow {
  repeat: number;
  reason: string | null;
  caveat: string | null;
  /** The messages of the findings that did not pass. */
  problems: string[];
  durationMs: number;
  /** The run's page, when it was recorded. */
  url: string | null;
}

export interface Figures extends BatchSummary {
  usage: Totals;
  costPerVerifiedUsd: string | null;
}

interface BaselineFacts {
  /** Whose runs in the baseline it is compared with. Of several, the one that it does worst against. */
  baselineProducer: string | null;
  brokenCases: string[];
  /** Whether it would be clearly worse had its inconclusive, unchecked and cancelled runs failed. */
  mayBeWorse: boolean;
}

export interface ProducerReport extends Figures {
  /** Null for the cases that bring their own output. */
  producer: string | null;
  comparison: (Comparison & BaselineFacts) | null;
}

/** The JSON report, from which the others are written. Its fields may grow and never change. */
export interface SuiteReport extends Figures {
  format: 1;
  suite: string;
  url: string | null;
  producers: ProducerReport[];
  results: RunResult[];
}

export interface Finished {
  result: RunResult;
  calls: Call[];
}

export function suiteReport(
  { suite, url }: Pick<SuiteReport, "suite" | "url">,
  runs: Finished[],
  baseline: ResultRow[] | null,
): SuiteReport {
  const pairs = baseline ? pairProducers(baseline, resultsOf(runs)) : [];
  const producers = [...groupBy(runs, ({ result }) => result.producer)].map(([producer, own]) => ({
    producer,
    ...figuresOf(own),
    comparison: worstOf(pairs.filter((pair) => pair.producer === producer).map(compare)),
  }));
  return { format: 1, suite, url, ...figuresOf(runs), producers, results: resultsOf(runs) };
}

const resultsOf = (runs: Finished[]): RunResult[] => runs.map(({ result }) => result);

function figuresOf(runs: Finished[]): Figures {
  const summary = summarizeBatch(resultsOf(runs));
  const usage = totalsOf(runs.flatMap(({ calls }) => calls));
  return { ...summary, usage, costPerVerifiedUsd: costPerVerified(usage, summary.counts.passed) };
}

function worstOf(comparisons: (Comparison & BaselineFacts)[]): ProducerReport["comparison"] {
  const [worst] = comparisons.sort(worstFirst);
  return worst ? { ...worst, mayBeWorse: comparisons.some(({ mayBeWorse }) => mayBeWorse) } : null;
}

function compare({
  before,
  after: results,
  baselineProducer,
}: ProducerPair<ResultRow>): Comparison & BaselineFacts {
  const brokenCases = pairCases(before, results).flatMap(({ caseId, change }) =>
    change === "broken" ? [caseId] : [],
  );
  const atWorst = results.map(
    (row): ResultRow => (row.verdict === "passed" ? row : { ...row, verdict: "failed" }),
  );
  const mayBeWorse = compareBatches(before, atWorst).passRate?.direction === "worse";
  return { ...compareBatches(before, results), baselineProducer, brokenCases, mayBeWorse };
}

export function producerName({ producer }: { producer: string | null }): string {
  return producer ?? "given outputs";
}
