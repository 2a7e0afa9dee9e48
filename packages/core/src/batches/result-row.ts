import type { Verdict } from "../run/run-event";

/** What one run of a batch came to. Every figure about a batch is computed from these. */
export interface ResultRow {
  /** Rows with the same id are repeats of one case, or its runs in several columns. */
  caseId: string;
  /** Where both sides of a comparison have it, a case pairs only if it is the same. One suite's rows go without. */
  taskHash?: string;
  producer: string | null;
  variant: string | null;
  /** Null for a run that has none: one that is waiting, running or cancelled. */
  verdict: Verdict | null;
  /** Tells an unchecked run from other inconclusive ones. */
  cause: string | null;
  cancelled?: boolean;
  /** Whether it passed with no repair or revision. Unknown without a verdict, for a stored draft and in older reports. */
  firstPassed?: boolean | null;
  score: number | null;
  /** Names the judge and the rubric's version. Scores compare only within one. Null when not judged. */
  scale: string | null;
}

/** The rows as if every run had stopped at its first draft. Null when that is unknown of a run that passed. */
export function atFirstDraft(rows: readonly ResultRow[]): ResultRow[] | null {
  const firsts: ResultRow[] = [];
  for (const row of rows) {
    if (row.verdict !== "passed" || row.firstPassed) firsts.push(row);
    else if (row.firstPassed === false) firsts.push({ ...row, verdict: "failed" });
    else return null;
  }
  return firsts;
}

/** `Map.groupBy`, which keeps the order in which keys first appear. */
export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
