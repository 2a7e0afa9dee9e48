import { groupBy } from "@crosscheck/core/batches/result-row";
import { byCase } from "@crosscheck/core/batches/summarize-batch";
import { type Result, resultOf } from "@crosscheck/core/run/result";
import type { Transaction } from "@crosscheck/db/database";
import { cachedFor, isSettled } from "../batch-cache";
import type { BatchRecord } from "../batch-record";
import { loadResults } from "../load-results";

export type Tally = [
  caseId: string,
  passed: number,
  failed: number,
  inconclusive: number,
  unchecked: number,
  scale: number,
];

export interface ProducerTallies {
  producer: string | null;
  /** What the cases were judged by, which a tally gives as an index. Empty where there was no judge. */
  scales: string[];
  cases: Tally[];
}

/** The verdicts of each case in each batch, by producer. */
export async function caseTallies(db: Transaction, batches: BatchRecord[]): Promise<ProducerTallies[][]> {
  const found = await cachedFor(db, batches, "cases", async (batch) => {
    const rows = await loadResults(db, batch);
    const scales = [...new Set(rows.map(({ scale }) => scale ?? ""))];
    const value = [...groupBy(rows, ({ producer }) => producer)].map(([producer, own]) => ({
      producer,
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
