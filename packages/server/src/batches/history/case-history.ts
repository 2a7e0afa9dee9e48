import { type Column, columnKey } from "@crosscheck/core/batches/column";
import { type CaseMark, type CaseOutcome, markCase } from "@crosscheck/core/batches/mark-case";
import type { Result } from "@crosscheck/core/run/result";
import type { Transaction } from "@crosscheck/db/database";
import type { BatchRecord } from "../batch-record";
import type { ColumnTallies } from "./case-tallies";

export interface CaseLine extends Column {
  caseId: string;
  mark: CaseMark | null;
  /** One for each batch. Null where it did not have this case and column. */
  cells: ((CaseOutcome & Record<Result, number>) | null)[];
}

const order = { regressed: 0, flaky: 1, none: 2 };

/** Each case and column across the batches, which come oldest first. The marked come first. */
export function caseHistory(batches: BatchRecord[], tallies: ColumnTallies[][]): CaseLine[] {
  const columns = new Map<string, Map<string, CaseLine>>();
  const lines: CaseLine[] = [];
  // Newest first, so that cases stand in the order that the suite has now.
  for (const [index, { suiteVersion }] of [...batches.entries()].reverse()) {
    for (const { scales, cases, ...column } of tallies[index] ?? []) {
      const own = columns.get(columnKey(column)) ?? new Map<string, CaseLine>();
      columns.set(columnKey(column), own);
      for (const [caseId, passed, failed, inconclusive, unchecked, scale] of cases) {
        let line = own.get(caseId);
        if (!line) {
          line = { caseId, ...column, mark: null, cells: batches.map(() => null) };
          own.set(caseId, line);
          lines.push(line);
        }
        line.cells[index] = {
          passed,
          failed,
          inconclusive,
          unchecked,
          suiteVersion,
          judging: scales[scale] ?? "",
        };
      }
    }
  }
  for (const line of lines) line.mark = markCase(line.cells.filter((cell) => cell !== null));
  return lines.sort((a, b) => order[a.mark ?? "none"] - order[b.mark ?? "none"]);
}

/** Adds the start of each case's task as it was last run, since an id made from content says little. */
export async function withTitles(
  db: Transaction,
  batches: BatchRecord[],
  lines: CaseLine[],
): Promise<(CaseLine & { title: string })[]> {
  const titles = new Map<string, string>();
  for (const [column, { id }] of batches.entries()) {
    const last = lines
      .filter(({ cells }) => cells.findLastIndex(Boolean) === column)
      .map(({ caseId }) => caseId);
    if (last.length === 0) continue;
    const rows = await db.$queryRaw<{ caseId: string; title: string }[]>`
      SELECT DISTINCT ON ("caseId") "caseId", title FROM run WHERE "batchId" = ${id}::uuid AND "caseId" = ANY(${last}::text[])
      ORDER BY "caseId", id`;
    for (const { caseId, title } of rows) titles.set(caseId, title);
  }
  return lines.map((line) => ({ ...line, title: titles.get(line.caseId) ?? line.caseId }));
}
