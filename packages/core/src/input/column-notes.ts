import { expectedRank, isOwnName } from "../case/field-names";
import { plainName, variablesIn } from "../case/template";
import type { SuiteSettings } from "../suites/suite";
import { excerpt, listOf } from "../text/format";
import type { Mapping } from "./fields";
import { cellOf, isGiven } from "./guess-mapping";
import type { Contents, Table } from "./source";

/** Whether code could read a column's variable, for all that its text shows. */
export function mayRead(code: string, column: string): boolean {
  return `_${plainName(code)}_`.includes(`_${plainName(column)}_`);
}

/** The columns that hold something, give no field, fill no `{{variable}}` in any case and are read by no code. */
export function unusedColumns(
  table: Table,
  mapping: Mapping,
  cases: Contents["cases"],
  settings: SuiteSettings,
): string[] {
  const spare = table.columns.filter(
    (column) =>
      ["variable", "none"].includes(mapping.get(column) ?? "none") &&
      table.rows.some((row) => isGiven(cellOf(row, column))),
  );
  if (spare.length === 0) return [];
  const used = new Set([
    ...variablesIn(JSON.stringify(settings)),
    ...cases.flatMap(({ value: { task, system, messages, context, checks, questions, waive } }) =>
      variablesIn(JSON.stringify([task, system, messages, context, checks, questions, waive])),
    ),
  ]);
  const codes = new Set(
    [settings, ...cases.map(({ value }) => value)].flatMap(({ checks, transform }) =>
      [transform, ...(checks ?? []).flatMap((check) => [check.transform, check.options?.code])].filter(
        (code) => typeof code === "string",
      ),
    ),
  );
  const isRead = (column: string): boolean =>
    [...codes].some((code) => code.startsWith("file://") || mayRead(code, column));
  return spare.filter(
    (column) => mapping.get(column) === "none" || !(used.has(plainName(column)) || isRead(column)),
  );
}

const quoted = (column: string): string => `"${excerpt(column, 60)}"`;

export function unusedNotes(columns: string[], ownVerifiers: string[] = []): string[] {
  if (columns.length === 0) return [];
  if (ownVerifiers.length > 0)
    return [
      `Only the server's own verifiers (${listOf(ownVerifiers)}) can read ${listOf(columns.map(quoted))}.`,
    ];
  return [
    `Not used: ${listOf(columns.map(quoted))}. A column is used as a field of a case, or as a {{variable}}.`,
  ];
}

/** What a person should know of how the columns were taken. Those that they have `chosen` a use for need no word. */
export function columnNotes(table: Table, mapping: Mapping, chosen: Mapping = new Map()): string[] {
  const guessed = (target: string): string | undefined =>
    table.columns.find((column) => mapping.get(column) === target && !chosen.has(column));
  const [output, expected] = [guessed("output"), guessed("expected")];
  const notes: string[] = [];
  if (output && isOwnName(output, "answer") && ![...mapping.values()].includes("expected"))
    notes.push(
      `Is the column ${quoted(output)} a model's output, or the expected answer? It is taken as an output to verify. Name it "output" or "expected" to say which.`,
    );
  const told = table.columns.find(
    (column) =>
      mapping.get(column) === "variable" &&
      !chosen.has(column) &&
      /^(?:expected|ground|gold|ideal)/i.test(column) &&
      expectedRank(column) >= 0,
  );
  if (told && ![...mapping.values()].includes("expected"))
    notes.push(
      `The column ${quoted(told)} is sent to the producer, and so is not taken as the expected answer.`,
    );
  if (expected && !/expected/i.test(expected))
    notes.push(`The column ${quoted(expected)} is taken as the expected answer.`);
  return notes;
}
