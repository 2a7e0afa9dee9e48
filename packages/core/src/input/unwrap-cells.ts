import { z } from "zod";
import { jsonFields, type Mapping } from "./fields";
import { cellOf } from "./guess-mapping";
import type { Table } from "./source";

const message = z.strictObject({ role: z.string(), content: z.string() });
const wrapped = z.union([
  z.string(),
  message.transform(({ content }) => content),
  z.tuple([message]).transform(([{ content }]) => content),
]);

/** Undefined for what is no JSON string, object or list. */
function jsonIn(cell: unknown): unknown {
  if (typeof cell !== "string" || !/^\s*["[{]/.test(cell) || !/["\]}]$/.test(cell.trimEnd()))
    return undefined;
  try {
    return JSON.parse(cell);
  } catch {
    return undefined;
  }
}

function textIn(cell: unknown): string | undefined {
  const value = jsonIn(cell);
  return value === undefined ? undefined : wrapped.safeParse(value).data;
}

/** More than quotation marks, which an answer may well have around it. */
function isPlainlyEncoded(cell: string): boolean {
  const text = textIn(cell);
  return text !== undefined && cell.trim() !== `"${text}"`;
}

/**
 * Tracing tools export text as JSON: in quotes, with `\n` for a line break, or as one chat message. A column is
 * unwrapped when all its cells are JSON and either the tasks are too or a cell can be nothing else. `notes`
 * name the columns that were, and those that only look it.
 */
export function unwrapCells(table: Table, mapping: Mapping): { table: Table; notes: string[] } {
  const textsOf = (column: string): string[] =>
    table.rows
      .map((row) => cellOf(row, column))
      .filter((cell): cell is string => typeof cell === "string" && cell !== "");
  const isJson = (cell: string): boolean => jsonIn(cell) !== undefined;
  const allJson = (cells: string[]): boolean =>
    cells.every(isJson) && cells.some((cell) => textIn(cell) !== undefined);
  const isExport = table.columns.some((column) => mapping.get(column) === "task" && allJson(textsOf(column)));

  const [encoded, notes]: [string[], string[]] = [[], []];
  for (const column of table.columns) {
    const target = mapping.get(column) ?? "none";
    const isProse = ["task", "output", "system", "context"].includes(target);
    if (target === "none" || jsonFields.some((field) => field === target) || !(isProse || isExport)) continue;
    const cells = textsOf(column);
    const unwraps = allJson(cells) && (isExport || cells.some(isPlainlyEncoded));
    if (unwraps) encoded.push(column);
    if (!isProse) continue;
    if (unwraps) notes.push(`The column "${column}" holds JSON-encoded text, which was unwrapped.`);
    const left = table.rows.find((row) => {
      const cell = cellOf(row, column);
      if (typeof cell !== "string" || !isJson(cell) || (unwraps && textIn(cell) !== undefined)) return false;
      // An answer or a document may well be JSON.
      return target === "task" || isPlainlyEncoded(cell) || /^[\s[{]*"role"/.test(cell);
    });
    if (left)
      notes.push(
        `The column "${column}" holds JSON (first in ${left.place}), which is taken as written. If text is meant, export it as plain text.`,
      );
  }
  if (encoded.length === 0) return { table, notes };

  const rows = table.rows.map(({ place, value }) => {
    const cells = Object.entries(value).map(([column, cell]) => [
      column,
      (encoded.includes(column) ? textIn(cell) : undefined) ?? cell,
    ]);
    return { place, value: Object.fromEntries(cells) };
  });
  // Some exports encode twice, which shows in their tasks.
  const again = isExport ? unwrapCells({ ...table, rows }, mapping) : { table: { ...table, rows }, notes };
  return { table: again.table, notes: [...new Set([...notes, ...again.notes])] };
}
