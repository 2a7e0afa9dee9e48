import { z } from "zod";
import { expectedOfText } from "../case/expected";
import { plainName, variablesIn } from "../case/template";
import { InputError } from "../input-error";
import { isCount } from "../ledger/count-names";
import { readCount } from "../ledger/read-count";
import { atPlace } from "../parse/at-place";
import { parseInput } from "../parse/parse-input";
import { parseJson } from "../parse/parse-json";
import { sharedVariables } from "../suites/shared-variables";
import { type SuiteSettings, suiteCaseSchema } from "../suites/suite";
import { hasTemplate } from "../suites/wording";
import { type Field, jsonFields, type Mapping } from "./fields";
import { cellOf, isGiven } from "./guess-mapping";
import { readRows } from "./read-rows";
import type { Contents, Table } from "./source";
import { readTagsCell, tagOfColumn } from "./tag-cells";
import { withoutNan } from "./without-nan";

/** A cell as the value of a field. Counts and JSON that are written as text read alike in every format. */
function cellValue(cell: unknown, field: Field, typed: boolean, place: string): unknown {
  if (isCount(field)) return atPlace(place, () => readCount(cell));
  if (field === "tags" && typeof cell === "string") return readTagsCell(cell, place);
  const isEncoded = typeof cell === "string" && (jsonFields.includes(field) || field === "questions");
  return typed && !isEncoded ? typedValue(cell, field) : textValue(`${cell}`, field, place);
}

/** An answer such as 42 loses its quotes in many exports. */
function typedValue(cell: unknown, field: Field): unknown {
  if ((field === "context" || field === "expected") && cell === "") return undefined;
  return field === "output" && typeof cell !== "object" ? `${cell}` : cell;
}

function textValue(cell: string, field: Field, place: string): unknown {
  switch (field) {
    case "output":
    case "context":
      // One space is what follows a delimiter. More may be indentation.
      return cell.replace(/^ (?=\S)/, "");
    case "id":
    case "task":
    case "system":
      return cell.trim();
    case "expected":
      return expectedOfText(cell);
    case "type":
      return cell.trim().toLowerCase();
    case "waive":
      return cell.trim().startsWith("[") ? parseJson(cell, place) : [cell.trim()];
    case "passAt":
      return Number.isNaN(Number(cell)) ? cell : Number(cell);
    case "questions":
      return /^\s*\[\s*["{\]]/.test(cell)
        ? parseJson(cell, place)
        : cell
            .split(/\r?\n/)
            .map((line) => line.trim())
            .filter(Boolean);
    case "useRubric":
    case "readDemands":
      return z.stringbool().safeParse(cell.trim()).data ?? cell;
    default:
      return parseJson(withoutNan(cell), place);
  }
}

/**
 * Each row as a valid case, or as a fault that names the row and its column. An empty
 * cell of a grid is an empty value of those variables that the row's task or the settings use.
 */
export function mapRows(
  table: Table,
  mapping: Mapping,
  settings: SuiteSettings = {},
): Pick<Contents, "cases" | "faults"> {
  const wanted = [
    ...sharedVariables(settings),
    ...variablesIn(JSON.stringify([settings.targets, settings.rubric])),
  ];
  const mapped = (target: string): string[] =>
    table.columns.filter((column) => mapping.get(column) === target);
  // A column that gives a field is a variable too where one of its name is used. {{task}} is the field itself.
  const isNamed = (column: string): boolean =>
    mapping.get(column) !== "none" &&
    wanted.includes(plainName(column)) &&
    !/^(?:task|messages|tools)$/.test(plainName(column));
  const names = new Map(
    [...mapped("variable"), ...mapped("expected"), ...table.columns.filter(isNamed)].map((column) => [
      column,
      plainName(column),
    ]),
  );
  const allNames = new Set(names.values());
  // A grid cannot tell an empty cell from a missing one. Among answers it is an empty answer.
  const hasOutputs =
    !table.typed && mapped("output").some((column) => table.rows.some((row) => isGiven(cellOf(row, column))));

  const mapRow = ({ place, value: cells }: Table["rows"][number]): Contents["cases"][number] => {
    const fields: Partial<Record<Field, unknown>> = hasOutputs ? { output: "" } : {};
    const from: Record<string, string> = {};
    const variables: [string, unknown][] = [];
    const tags: [string, unknown][] = [];
    for (const [column, cell] of Object.entries(cells)) {
      const target = mapping.get(column) ?? "none";
      if (target === "none" || !isGiven(cell)) continue;
      if (names.has(column))
        variables.push([names.get(column) || column, table.typed ? cell : `${cell}`.trim()]);
      if (target === "tag" && `${cell}`.trim() !== "") tags.push([tagOfColumn(column), cell]);
      if (target === "variable" || target === "tag") continue;
      const value = cellValue(cell, target, table.typed, `${place}, column "${column}"`);
      // Exports repeat a count under several names.
      if (from[target] !== undefined && !(isCount(target) && fields[target] === value)) {
        throw new InputError(
          `${place}: The columns "${from[target]}" and "${column}" both give the ${target}. Rename or leave out one of them.`,
        );
      }
      from[target] = column;
      fields[target] = value;
    }

    if (!table.typed && fields.task === undefined && !fields.messages && !hasTemplate(settings))
      throw new InputError(
        `${place}, column "${mapped("task")[0]}": The task is missing. Fill it in, or delete the row.`,
      );
    if (!table.typed && names.size > variables.length) {
      const used = [...wanted, ...variablesIn(`${fields.task ?? ""}`)];
      for (const name of used)
        if (!variables.some(([given]) => given === name) && allNames.has(name)) variables.push([name, ""]);
    }

    if (fields.messages && from.output === undefined) delete fields.output;
    const given = Object.entries(fields);
    const entry = Object.fromEntries(given.filter(([field]) => !isCount(field)));
    if (isGiven(fields.inputTokens ?? fields.outputTokens) && Object.keys(fields.usage ?? {}).length === 0)
      entry.usage = Object.fromEntries(given.filter(([field]) => isCount(field)));
    if (variables.length > 0 && typeof (entry.variables ?? {}) === "object")
      entry.variables = { ...Object.fromEntries(variables), ...(entry.variables as object) };
    if (tags.length > 0) entry.tags = { ...(entry.tags as object), ...Object.fromEntries(tags) };
    const result = suiteCaseSchema.safeParse(entry);
    if (result.success) return { place, value: result.data };
    const [field = "", inner = ""] = result.error.issues[0]?.path.map(String) ?? [];
    const column = from[field] ?? from[inner] ?? [...names].find(([, name]) => name === inner)?.[0];
    const heading =
      table.typed || !column ? `${place} is not a valid case` : `${place}, column "${column}" is not valid`;
    return { place, value: parseInput(suiteCaseSchema, entry, heading) };
  };
  const { rows, faults } = readRows(table.rows, mapRow, table.faults);
  return { cases: rows, faults };
}
