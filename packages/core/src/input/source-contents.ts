import { InputError } from "../input-error";
import type { SuiteSettings } from "../suites/suite";
import { plainName, sharedVariables, variablesIn } from "../suites/template";
import { hasTemplate } from "../suites/wording";
import { excerpt, listOf } from "../text/format";
import { fieldNamed, type Mapping } from "./fields";
import { findHeader, namesTask } from "./find-header";
import { gridTable } from "./grid-table";
import { cellOf, guessMapping, isGiven } from "./guess-mapping";
import { mapRows } from "./map-rows";
import { nearMiss } from "./near-miss";
import { refuseFaults } from "./read-rows";
import type { Contents, Grid, ReadOptions, Source, Table } from "./source";
import { unwrapCells } from "./unwrap-cells";

/** The columns that hold something, give no field and fill no `{{variable}}` in any case. */
function unusedColumns(
  table: Table,
  mapping: Mapping,
  cases: Contents["cases"],
  shared: SuiteSettings,
): string[] {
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
  for (const name of sharedVariables(shared)) used.add(name);
  return spare.filter((column) => mapping.get(column) === "none" || !used.has(plainName(column)));
}

/** The sheets whose header names a task, or failing that all of them. */
export function likelyGrids(grids: Grid[]): Grid[] {
  const named = grids.filter(({ rows }) => namesTask(rows[findHeader(rows)] ?? []));
  return named.length > 0 ? named : grids;
}

/** Reads a file where nobody can be asked, so that whatever is unclear is an `InputError`. */
export function sourceContents(
  source: Source,
  { warn }: ReadOptions,
  advice = "",
  shared: SuiteSettings = {},
): Contents {
  if (source.kind === "suite") return source.contents;
  const table = source.kind === "records" ? source.table : gridTable(onlyGrid(source.grids, source.place));
  // Other columns are welcome, but a misspelt one would lose a check or a prompt without a word.
  for (const column of table.columns) {
    const meant =
      !fieldNamed(column) && nearMiss(column, ["checks", "system", "context", "output", "variables"]);
    if (meant)
      throw new InputError(
        `${table.place}: "${column}" looks like a slip for "${meant}". Correct it, or give it a name less alike.`,
      );
  }
  const mapping = guessMapping(table, sharedVariables(shared));
  if (
    !hasTemplate(shared) &&
    ![...mapping.values()].some((target) => target === "task" || target === "messages") &&
    (!table.typed || table.rows.length > 1)
  ) {
    refuseFaults(table.faults);
    const columns = table.columns.slice(0, 8).map((column) => `"${excerpt(column, 30)}"`);
    throw new InputError(
      `${table.place} has no column for the task, only ${columns.join(", ") || "empty ones"}. Name one "task", "prompt", "input" or "question".${advice}`,
    );
  }
  const { table: plain, notes } = unwrapCells(table, mapping);
  const mapped = mapRows(plain, mapping, shared);
  const unused = unusedColumns(plain, mapping, mapped.cases, shared).map(
    (column) => `"${excerpt(column, 60)}"`,
  );
  if (unused.length > 0)
    notes.push(`Not used, being no field of a case and no {{variable}} in one: ${listOf(unused)}.`);
  if (mapped.faults.length === 0) for (const note of notes) warn?.(`${table.place}: ${note}`);
  return { settings: {}, ...mapped };
}

function onlyGrid(grids: Grid[], place: string): Grid {
  const likely = likelyGrids(grids);
  const [first, second] = likely;
  if (!first) throw new InputError(`${place} is empty.`);
  if (!second || !namesTask(second.rows[findHeader(second.rows)] ?? [])) return first;
  const sheets = likely.map(({ sheet }) => `"${sheet}"`).join(", ");
  throw new InputError(
    `${place} has cases on several sheets: ${sheets}. Keep one, or choose it in the dashboard.`,
  );
}
