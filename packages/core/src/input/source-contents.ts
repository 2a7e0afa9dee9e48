import { InputError } from "../input-error";
import type { SuiteSettings } from "../suites/suite";
import { hasTemplate } from "../suites/wording";
import { excerpt } from "../text/format";
import { columnNotes, unusedColumns, unusedNotes } from "./column-notes";
import { fieldNamed } from "./fields";
import { findHeader, namesTask } from "./find-header";
import { gridTable } from "./grid-table";
import { guessMapping } from "./guess-mapping";
import { mapRows } from "./map-rows";
import { nearMiss } from "./near-miss";
import { refuseFaults } from "./read-rows";
import type { Contents, Grid, ReadOptions, Source } from "./source";
import { unwrapCells } from "./unwrap-cells";

/** The sheets whose header names a task, or failing that all of them. */
export function likelyGrids(grids: Grid[]): Grid[] {
  const named = grids.filter(({ rows }) => namesTask(rows[findHeader(rows)] ?? []));
  return named.length > 0 ? named : grids;
}

/** Reads a file where nobody can be asked, so that whatever is unclear is an `InputError`. */
export function sourceContents(
  source: Source,
  { warn, onUnused }: ReadOptions,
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
  const mapping = guessMapping(table, shared);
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
  const unused = unusedColumns(plain, mapping, mapped.cases, shared);
  onUnused?.(table.place, unused);
  notes.push(...columnNotes(plain, mapping), ...(onUnused ? [] : unusedNotes(unused)));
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
