import { type Confusion, confusionTable } from "@crosscheck/core/batches/confusion";
import { excerpt, formatNumber } from "@crosscheck/core/text/format";
import { printable } from "../terminal/printable";

/** A wider one fits no terminal and no comment. The JSON report has it. */
const mostShown = 20;

/** A header and a row for each expected label, as plain text. None where there is no matrix to show. */
export function confusionRows(confusion: Confusion): string[][] {
  if (!confusion || confusion.labels.length > mostShown) return [];
  const { columns, rows } = confusionTable(confusion);
  const name = (label: string | null): string => printable(excerpt(label ?? "(unclear)", 20));
  return [
    ["Expected / given", ...columns.map(name)],
    ...rows.map(({ expected, runs }) => [name(expected), ...runs.map(formatNumber)]),
  ];
}

export function confusionLines(confusion: Confusion): string[] {
  const rows = confusionRows(confusion);
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map(
    (row) =>
      `  ${row.map((cell, column) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column)))).join("  ")}`,
  );
}
