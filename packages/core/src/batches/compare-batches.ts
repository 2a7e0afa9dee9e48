import { resultOf, unchecked } from "../run/result";
import type { Cluster } from "../statistics/clustered-rate";
import { mean, meanInterval } from "../statistics/mean-interval";
import { pairedRates, signTest } from "../statistics/paired-rates";
import type { Change, Comparison, Direction } from "./comparison";
import { describeComparison } from "./describe-comparison";
import { atFirstDraft, groupBy, type ResultRow } from "./result-row";
import { byCase, meanScore, passesOf } from "./summarize-batch";

export interface PairedCase {
  caseId: string;
  change: Change;
  before: Cluster;
  after: Cluster;
}

type Rows = readonly ResultRow[];

/** Pairs by case. Each side is one column's rows: `pairColumns` divides those of several. */
export function compareBatches(earlier: Rows, candidate: Rows): Comparison {
  const baseline = ofSameTasks(earlier, candidate);
  const pairs = pairCases(baseline, candidate);
  const count = (wanted: Change): number => pairs.filter(({ change }) => change === wanted).length;
  const all = new Set([baseline, candidate].flatMap((rows) => rows.map(({ caseId }) => caseId)));
  const cases = {
    fixed: count("fixed"),
    broken: count("broken"),
    unchanged: count("unchanged"),
    unpaired: all.size - pairs.length,
  };
  const scales = new Map(baseline.map(({ caseId, scale }) => [caseId, scale]));
  const figures = {
    cases,
    otherTasks: byCase(earlier).size - byCase(baseline).size,
    unchecked: { baseline: countUnchecked(earlier), candidate: countUnchecked(candidate) },
    passRate: compareRates(pairs),
    firstPassRate: compareRates(pairCases(atFirstDraft(baseline) ?? [], atFirstDraft(candidate) ?? [])),
    score: compareScores(baseline, candidate),
    sameJudging: candidate.every(({ caseId, scale }) => !scales.has(caseId) || scales.get(caseId) === scale),
  };
  return { sentence: describeComparison(figures), ...figures };
}

/** Two suites may both number their cases from 1. */
function ofSameTasks(baseline: Rows, candidate: Rows): Rows {
  if (!baseline.some(({ taskHash }) => taskHash)) return baseline;
  const hashes = new Map(candidate.map(({ caseId, taskHash }) => [caseId, taskHash]));
  return baseline.filter(
    ({ caseId, taskHash }) => !taskHash || (hashes.get(caseId) ?? taskHash) === taskHash,
  );
}

type Asked = Pick<ResultRow, "caseId" | "taskHash">;

/** Whether two files of one name are one suite: an edit rewords some cases, and another file has other tasks. */
export function haveMostTasksInCommon(baseline: readonly Asked[], candidate: readonly Asked[]): boolean {
  const hashes = new Map(baseline.map(({ caseId, taskHash }) => [caseId, taskHash]));
  const shared = candidate.filter(({ caseId }) => hashes.get(caseId));
  return shared.filter(({ caseId, taskHash }) => hashes.get(caseId) === taskHash).length * 2 >= shared.length;
}

function countUnchecked(rows: Rows): number {
  return rows.filter((row) => resultOf(row) === unchecked).length;
}

/** In the candidate's order. An inconclusive or unchecked run says nothing of the work, so it changes no case. */
export function pairCases(baseline: Rows, candidate: Rows): PairedCase[] {
  const decided = (rows: Rows): Map<string, ResultRow[]> =>
    byCase(rows.filter(({ verdict }) => verdict === "passed" || verdict === "failed"));
  const earlier = decided(ofSameTasks(baseline, candidate));
  return [...decided(candidate)].flatMap(([caseId, rows]): PairedCase[] => {
    const [before, after] = [passesOf(earlier.get(caseId) ?? []), passesOf(rows)];
    return before.trials === 0 ? [] : [{ caseId, change: changeOf(before, after), before, after }];
  });
}

export function changeOf(before: Cluster, after: Cluster): Change {
  const gain = after.successes * before.trials - before.successes * after.trials;
  return gain === 0 ? "unchanged" : gain > 0 ? "fixed" : "broken";
}

export function compareRates(pairs: readonly Omit<PairedCase, "caseId">[]): Comparison["passRate"] {
  const rates = pairedRates(pairs);
  if (!rates) return null;
  const count = (wanted: Change): number => pairs.filter(({ change }) => change === wanted).length;
  const { before: baseline, after: candidate, difference } = rates;
  return { baseline, candidate, difference, ...test(count("fixed"), count("broken"), difference) };
}

export function compareScores(baseline: Rows, candidate: Rows): Comparison["score"] {
  const scored = (rows: Rows): Map<string, ResultRow[]> =>
    groupBy(
      rows.filter(({ score }) => score !== null),
      ({ caseId, scale }) => JSON.stringify([caseId, scale]),
    );
  const earlier = scored(ofSameTasks(baseline, candidate));
  const pairs = [...scored(candidate)].flatMap(([key, rows]) => {
    const before = earlier.get(key);
    return before ? { before: meanScore(before), after: meanScore(rows) } : [];
  });
  // Means of the same scores in another order differ in their last bits, which is no gain.
  const gains = pairs.map(({ before, after }) => (Math.abs(after - before) < 1e-9 ? 0 : after - before));
  const difference = meanInterval(gains);
  if (!difference) return null;
  return {
    cases: pairs.length,
    baseline: mean(pairs.map(({ before }) => before)),
    candidate: mean(pairs.map(({ after }) => after)),
    difference: difference.value,
    interval: difference.interval,
    ...test(
      gains.filter((gain) => gain > 0).length,
      gains.filter((gain) => gain < 0).length,
      difference.interval,
    ),
  };
}

/** A difference is clear only when the exact test and the interval both say so, and agree on its direction. */
function test(
  up: number,
  down: number,
  interval: { low: number; high: number } | null,
): { p: number; direction: Direction } {
  const p = signTest(up, down);
  if (p < 0.05 && interval && up > down && interval.low > 0) return { p, direction: "better" };
  if (p < 0.05 && interval && up < down && interval.high < 0) return { p, direction: "worse" };
  return { p, direction: "unclear" };
}
