import { byColumn, type Column } from "@crosscheck/core/batches/column";
import { changeOf, compareRates, type PairedCase } from "@crosscheck/core/batches/compare-batches";
import { byCase } from "@crosscheck/core/batches/summarize-batch";
import { type Result, resultOf } from "@crosscheck/core/run/result";
import type { Transaction } from "@crosscheck/db/database";
import { cachedFor, isSettled } from "../batch-cache";
import type { BatchRecord } from "../batch-record";
import { loadResults } from "../load-results";

export interface EarlierBatch {
  id: string;
  part: ColumnTallies;
}

const known = new WeakMap<ColumnTallies, { earlier: WeakRef<ColumnTallies>[]; id: string | null }>();

/**
 * Sets each case against its own last pass or fail under the same judge and rubric, so that neither an outage
 * nor another case's rubric hides a fall. If the fall is clear, gives the batch in which most broken cases last
 * did better. `earlier` is one column's, newest first. The answer is kept while the tallies are cached.
 */
export function findRegression(earlier: EarlierBatch[], now: ColumnTallies): string | null {
  const kept = known.get(now);
  const isSame = kept?.earlier.length === earlier.length;
  if (isSame && kept.earlier.every((part, index) => part.deref() === earlier[index]?.part)) return kept.id;
  const id = search(earlier, now);
  known.set(now, { earlier: earlier.map(({ part }) => new WeakRef(part)), id });
  return id;
}

function search(earlier: EarlierBatch[], now: ColumnTallies): string | null {
  const open = new Map(
    now.cases.filter(([, passed, failed]) => passed + failed > 0).map((tally) => [tally[0], tally]),
  );
  const pairs: PairedCase[] = [];
  let worst: { id: string; broken: number } | undefined;
  for (const { id, part } of earlier) {
    if (open.size === 0) break;
    let broken = 0;
    for (const [caseId, passed, failed, , , scale] of part.cases) {
      const tally = open.get(caseId);
      if (!tally || passed + failed === 0 || part.scales[scale] !== now.scales[tally[5]]) continue;
      open.delete(caseId);
      const before = { successes: passed, trials: passed + failed };
      const after = { successes: tally[1], trials: tally[1] + tally[2] };
      const change = changeOf(before, after);
      if (change === "broken") broken++;
      pairs.push({ caseId, before, after, change });
    }
    if (broken > (worst?.broken ?? 0)) worst = { id, broken };
  }
  return worst && compareRates(pairs)?.direction === "worse" ? worst.id : null;
}

export type Tally = [
  caseId: string,
  passed: number,
  failed: number,
  inconclusive: number,
  unchecked: number,
  scale: number,
];

export interface ColumnTallies extends Column {
  /** What the cases were judged by, which a tally gives as an index. Empty where there was no judge. */
  scales: string[];
  cases: Tally[];
}

/** The verdicts of each case in each batch, by column. */
export async function caseTallies(db: Transaction, batches: BatchRecord[]): Promise<ColumnTallies[][]> {
  const found = await cachedFor(db, batches, "cases", async (batch) => {
    const rows = await loadResults(db, batch);
    const scales = [...new Set(rows.map(({ scale }) => scale ?? ""))];
    const value = byColumn(rows).map(([column, own]) => ({
      ...column,
      scales,
      cases: [...byCase(own)].map(([caseId, runs]): Tally => {
        const count = (wanted: Result): number => runs.filter((run) => resultOf(run) === wanted).length;
        return [
          caseId,
          count("passed"),
          count("failed"),
          count("inconclusive"),
          count("unchecked"),
          scales.indexOf(runs[0]?.scale ?? ""),
        ];
      }),
    }));
    return { value, settled: isSettled(batch, rows) };
  });
  return found.map(({ value }) => value);
}
