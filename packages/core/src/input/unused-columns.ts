import { plainName, variablesIn } from "../suites/template";
import type { Mapping } from "./fields";
import { cellOf, isGiven } from "./guess-mapping";
import type { Contents, Table } from "./source";

/** The columns that hold something, give no field and fill no `{{variable}}` in any case. */
export function unusedColumns(table: Table, mapping: Mapping, cases: Contents["cases"]): string[] {
  const spare = table.columns.filter(
    (column) =>
      ["variable", "none"].includes(mapping.get(column) ?? "none") &&
      table.rows.some((row) => isGiven(cellOf(row, column))),
  );
  if (spare.length === 0) return [];
  const used = new Set(
    cases.flatMap(({ value: { task, system, context, checks, waive } }) =>
      variablesIn(JSON.stringify([task, system, context, checks, waive])),
    ),
  );
  return spare.filter((column) => mapping.get(column) === "none" || !used.has(plainName(column)));
}
