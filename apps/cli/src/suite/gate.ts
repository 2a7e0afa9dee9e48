import { columnName, isIn } from "@crosscheck/core/batches/column";
import { formatShare } from "@crosscheck/core/batches/format-estimate";
import { byCase, countResults } from "@crosscheck/core/batches/summarize-batch";
import { resultOf } from "@crosscheck/core/run/result";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import { exitCodeOf, exitCodes } from "../exit-codes";
import type { ColumnReport, SuiteReport } from "./suite-report";

export interface Gate {
  exitCode: number;
  /** What the minimum and the baseline decided, a sentence each. */
  reasons: string[];
}

type Ruling = [outcome: "passed" | "failed" | "inconclusive", reason: string];

/**
 * Without a minimum every run must pass. With one, each column must reach it and be no worse than the baseline.
 * `allowUnchecked` excuses runs and never a ruling, so a gate that hangs on unchecked runs stays unmet.
 */
export function gate(
  report: SuiteReport,
  minimum: number | undefined,
  { allowUnchecked = false, allRepeats = false }: { allowUnchecked?: boolean; allRepeats?: boolean } = {},
): Gate {
  const rulings = report.producers.flatMap((own) => [
    ...(minimum === undefined
      ? []
      : [allRepeats ? everyRepeat(own, report, minimum) : againstMinimum(own, minimum)]),
    ...againstBaseline(own),
  ]);
  const outcomes = rulings.map(([outcome]) => outcome);
  const results = minimum === undefined ? report.results.map(resultOf) : [];
  const exitCode = exitCodeOf([...outcomes, ...results], allowUnchecked);
  const cutShort = exitCode === exitCodes.passed && report.counts.cancelled > 0;
  return {
    exitCode: cutShort ? exitCodes.inconclusive : exitCode,
    reasons: rulings.map(([, reason]) => reason),
  };
}

/** Each case counts once, as its worst repeat. */
function everyRepeat(own: ColumnReport, { results }: SuiteReport, minimum: number): Ruling {
  const worst = [...byCase(results.filter(isIn(own))).values()].flatMap(
    (runs) =>
      runs.find(({ verdict }) => verdict === "failed") ??
      runs.find(({ verdict }) => verdict !== "passed") ??
      runs.slice(0, 1),
  );
  const { counts } = countResults(worst);
  const [outcome, reason] = againstMinimum({ ...own, counts }, minimum);
  const tally = `${formatNumber(counts.passed)} of ${plural(worst.length, "case")} passed every repeat.`;
  return [outcome, `${reason} ${tally}`];
}

function againstMinimum(own: ColumnReport, minimum: number): Ruling {
  const { passed, failed, inconclusive, unchecked, cancelled } = own.counts;
  const open = inconclusive + unchecked + cancelled;
  // Counts are compared with a margin, since 0.07 times 100 is a little over 7.
  const reaches = (passes: number): boolean => passes >= minimum * (passed + failed + open) - 1e-9;
  const [name, mark] = [columnName(own), `the minimum pass rate of ${formatShare(minimum)}`];
  if (reaches(passed)) return ["passed", `${name}: reaches ${mark}.`];
  if (!reaches(passed + open)) return ["failed", `${name}: misses ${mark}.`];
  return ["inconclusive", `${name}: ${mark} hangs on ${openRuns(own.counts)}.`];
}

function againstBaseline({ comparison, ...own }: ColumnReport): Ruling[] {
  if (!comparison) return [];
  if (!comparison.passRate) return [["inconclusive", `${columnName(own)}: no case pairs with the baseline.`]];
  const worse = comparison.passRate.direction === "worse" || comparison.score?.direction === "worse";
  if (worse) return [["failed", `${columnName(own)}: clearly worse than the baseline.`]];
  const { fixed, broken, unchanged, unpaired } = comparison.cases;
  const paired = fixed + broken + unchanged;
  const doubt = comparison.mayBeWorse
    ? `the comparison with the baseline hangs on ${openRuns(own.counts)}`
    : paired < unpaired &&
      `only ${formatNumber(paired)} of ${plural(paired + unpaired, "case")} can be compared with the baseline`;
  return doubt ? [["inconclusive", `${columnName(own)}: ${doubt}.`]] : [];
}

function openRuns({ inconclusive, unchecked, cancelled }: ColumnReport["counts"]): string {
  if (inconclusive + cancelled === 0) return plural(unchecked, "unchecked run");
  const runs = `${plural(inconclusive + unchecked + cancelled, "run")} with no pass or fail`;
  return unchecked > 0 ? `${runs}, ${formatNumber(unchecked)} of them unchecked` : runs;
}
