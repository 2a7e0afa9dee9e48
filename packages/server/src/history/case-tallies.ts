import { changeOf, compareRates } from "@crosscheck/core/batches/compare-batches";
import { groupBy } from "@crosscheck/core/batches/result-row";
import { byCase } from "@crosscheck/core/batches/summarize-batch";
import { judgingOf } from "@crosscheck/core/batches/summarize-drafts";
import { type Result, resultOf } from "@crosscheck/core/runs/result";
import type { Transaction } from "@crosscheck/db/database";
import { cachedFor, isSettled } from "../batches/batch-cache";
import type { BatchRecord } from "../batches/batch-record";
import { loadResults } from "../batches/load-results";

export type Tally = [caseId: string, passed: number, failed: number, inconclusive: number, unchecked: number];

export interface ProducerTallies {
  producer: string | null;
  judging: string;
  cases: Tally[];
}

/** The verdicts of each case in each batch, by producer. */
export async function caseTallies(db: Transaction, batches: BatchRecord[]): Promise<ProducerTallies[][]> {
  const found = await cachedFor(db, batches, "cases", async (batch) => {
    const rows = await loadResults(db, batch);
    const value = [...groupBy(rows, ({ producer }) => producer)].map(([producer, own]) => ({
      producer,
      judging: judgingOf(own),
      cases: [...byCase(own)].map(([caseId, runs]): Tally => {
        const count = (wanted: Result): number => runs.filter((run) => resultOf(run) === wanted).length;
        return [caseId, count("passed"), count("failed"), count("inconclusive"), count("unchecked")];
      }),
    }));
    return { value, settled: isSettled(batch, rows) };
  });
  return found.map(({ value }) => value);
}

const compared = new WeakMap<Tally[], { before: WeakRef<Tally[]>; worse: boolean }>();

/** What comparing the two batches would say of the pass rate. It is kept for as long as the tallies are cached. */
export function isClearlyWorse(before: Tally[], after: Tally[]): boolean {
  const known = compared.get(after);
  if (known?.before.deref() === before) return known.worse;
  const worse = fellClearly(before, after);
  compared.set(after, { before: new WeakRef(before), worse });
  return worse;
}

function fellClearly(before: Tally[], after: Tally[]): boolean {
  const earlier = new Map(before.map((tally) => [tally[0], tally]));
  const pairs: Parameters<typeof compareRates>[0][number][] = [];
  let lost = 0;
  for (const [caseId, passed, failed] of after) {
    const old = earlier.get(caseId);
    if (!old || old[1] + old[2] === 0 || passed + failed === 0) continue;
    const [a, b] = [
      { successes: old[1], trials: old[1] + old[2] },
      { successes: passed, trials: passed + failed },
    ];
    const change = changeOf(a, b);
    lost += { broken: 1, unchanged: 0, fixed: -1 }[change];
    pairs.push({ before: a, after: b, change });
  }
  return lost > 0 && compareRates(pairs)?.direction === "worse";
}
