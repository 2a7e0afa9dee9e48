import { byColumn, type Column, columnKey, columnName, isIn } from "@crosscheck/core/batches/column";
import { compareBatches, pairCases } from "@crosscheck/core/batches/compare-batches";
import type { Comparison } from "@crosscheck/core/batches/comparison";
import { type Confusion, confusionOf } from "@crosscheck/core/batches/confusion";
import type { GitState } from "@crosscheck/core/batches/git-state";
import {
  baselineColumn,
  type ColumnPair,
  pairColumns,
  worstFirst,
} from "@crosscheck/core/batches/pair-columns";
import { groupBy, type ResultRow } from "@crosscheck/core/batches/result-row";
import { type BatchSummary, costPerVerified, summarizeBatch } from "@crosscheck/core/batches/summarize-batch";
import type { Call } from "@crosscheck/core/ledger/call";
import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";
import type { LabelPair } from "@crosscheck/core/verifiers/expected/compared";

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
  baselineVariant: string | null;
  brokenCases: string[];
  /** Whether it would be clearly worse had its inconclusive, unchecked and cancelled runs failed. */
  mayBeWorse: boolean;
}

export interface ColumnReport extends Figures, Column {
  confusion: Confusion;
  comparison: (Comparison & BaselineFacts) | null;
}

/** The JSON report, from which the others are written. Its fields may grow and never change. */
export interface SuiteReport extends Figures {
  format: 1;
  suite: string;
  url: string | null;
  git: GitState | null;
  /** One for each column. */
  producers: ColumnReport[];
  results: RunResult[];
}

export interface Finished {
  result: RunResult;
  calls: Call[];
  labels?: LabelPair;
}

export function suiteReport(
  { suite, url, git }: Pick<SuiteReport, "suite" | "url" | "git">,
  runs: Finished[],
  baseline: ResultRow[] | null,
): SuiteReport {
  const pairs = baseline ? pairColumns(baseline, resultsOf(runs)) : [];
  const groups = groupBy(runs, ({ result }) => columnKey(result));
  const producers = byColumn(resultsOf(runs)).map(([column]) => ({
    ...column,
    ...figuresOf(groups.get(columnKey(column)) ?? []),
    confusion: confusionOf((groups.get(columnKey(column)) ?? []).flatMap(({ labels }) => labels ?? [])),
    comparison: worstOf(pairs.filter(isIn(column)).map(compare)),
  }));
  return { format: 1, suite, url, git, ...figuresOf(runs), producers, results: resultsOf(runs) };
}

const resultsOf = (runs: Finished[]): RunResult[] => runs.map(({ result }) => result);

function figuresOf(runs: Finished[]): Figures {
  const summary = summarizeBatch(resultsOf(runs));
  const usage = totalsOf(runs.flatMap(({ calls }) => calls));
  return { ...summary, usage, costPerVerifiedUsd: costPerVerified(usage, summary.counts.passed) };
}

function worstOf(comparisons: (Comparison & BaselineFacts)[]): ColumnReport["comparison"] {
  const [worst] = comparisons.sort(worstFirst);
  return worst ? { ...worst, mayBeWorse: comparisons.some(({ mayBeWorse }) => mayBeWorse) } : null;
}

function compare({
  before,
  after: results,
  baselineProducer,
  baselineVariant,
}: ColumnPair<ResultRow>): Comparison & BaselineFacts {
  const brokenCases = pairCases(before, results).flatMap(({ caseId, change }) =>
    change === "broken" ? [caseId] : [],
  );
  const atWorst = results.map(
    (row): ResultRow => (row.verdict === "passed" ? row : { ...row, verdict: "failed" }),
  );
  const mayBeWorse = compareBatches(before, atWorst).passRate?.direction === "worse";
  return { ...compareBatches(before, results), baselineProducer, baselineVariant, brokenCases, mayBeWorse };
}

/** The baseline's column that one is compared with, where that is another. */
export function comparedWith({ comparison, ...own }: ColumnReport): string | null {
  const other = comparison && baselineColumn(comparison);
  return other?.producer && !isIn(own)(other) ? columnName(other) : null;
}
