import { plainName } from "../case/template";
import { InputError } from "../input-error";
import { caseFiller } from "../suites/case-filler";
import { underVariants } from "../suites/expand-suite";
import { withoutBlanks } from "../suites/identify-cases";
import { type IdentifiedSuite, type SuiteSettings, suiteCaseSchema } from "../suites/suite";
import { hasTemplate } from "../suites/wording";
import { excerpt } from "../text/format";
import { columnNotes, unusedColumns, unusedNotes } from "./column-notes";
import type { Target } from "./fields";
import { findHeader } from "./find-header";
import { gridTable } from "./grid-table";
import { cellOf, guessMapping, isGiven } from "./guess-mapping";
import { mapRows } from "./map-rows";
import { acceptCases, nameOfFile } from "./read-suite";
import type { Contents, Format, Source, Table } from "./source";
import { likelyGrids } from "./source-contents";
import { unwrapCells } from "./unwrap-cells";

/** What a person has decided. What is left out is guessed. */
export interface ImportChoices {
  encoding?: string;
  /** Empty for one column. */
  delimiter?: string;
  sheet?: string;
  /** The header's row, from 1. With 0 there is none. */
  headerRow?: number;
  targets?: [column: string, target: Target][];
  template?: string;
  /** Those of the suite that the cases are to join. */
  inherited?: SuiteSettings;
  /** The variables that the server's services take, and that suite's rubric where its settings only name it. */
  readElsewhere?: string[];
  /** The titles of the server's own verifiers, each of which is handed every variable. */
  ownVerifiers?: string[];
  /** The suite file that names this file as its cases. */
  head?: Pick<Contents, "name" | "settings">;
}

export interface ImportPreview {
  format: Format;
  name: string;
  /** Null for JSON and YAML. */
  grid: {
    sheets: string[];
    sheet: string | null;
    delimiter?: string;
    headerRow: number;
    topRows: string[];
  } | null;
  /** Null for a suite file, which needs no mapping. */
  table: { columns: { name: string; target: Target; variable: string }[]; rows: string[][] } | null;
  /** The settings that the import brings. */
  settings: SuiteSettings;
  /** The fields of a case that the file gives, if only by an empty cell. */
  fields: string[];
  /** Of the columns that are not taken as they stand, or perhaps should not be. */
  notes: string[];
  count: number;
  withOutput: number;
  withEmptyVariable: number;
  /** The first tasks, as they will run. */
  tasks: { id: string; task: string }[];
  /** What keeps the file from being imported. */
  problem: string | null;
}

const shown = { rows: 5, tasks: 3, topRows: 15 };

/**
 * Reads and fills in every row under the choices. The options of checks are left to the server: trying a JSON
 * Schema compiles code, which the dashboard's security policy forbids in a browser.
 */
export function previewImport(
  source: Source,
  choices: ImportChoices,
): { preview: ImportPreview; suite: IdentifiedSuite | null } {
  const preview: ImportPreview = {
    format: source.format,
    name: choices.head?.name || (source.kind === "suite" && source.contents.name) || nameOfFile(source.place),
    grid: null,
    table: null,
    settings: {},
    fields: [],
    notes: [],
    count: 0,
    withOutput: 0,
    withEmptyVariable: 0,
    tasks: [],
    problem: null,
  };
  try {
    if (source.kind === "suite" && choices.head)
      throw new InputError(`${source.place} is a whole suite. Choose a list or a table of cases.`);
    const contents = source.kind === "suite" ? source.contents : mapSource(source, choices, preview);
    preview.settings = withoutBlanks(contents.settings);
    preview.count = contents.cases.length + contents.faults.length;
    const settings = { ...choices.inherited, ...preview.settings };
    const fill = caseFiller(settings, []);
    const cases = acceptCases(contents, (entry) => underVariants(entry, settings.variants, fill));
    preview.fields = givenFields(cases, preview);
    preview.tasks = cases
      .slice(0, shown.tasks)
      .map((entry) => ({ id: entry.id, task: excerpt(fill(entry).task, 300) }));
    preview.withOutput = cases.filter(({ output }) => isGiven(output)).length;
    preview.withEmptyVariable = cases.filter(({ variables }) =>
      Object.values(variables ?? {}).includes(""),
    ).length;
    return { preview, suite: { name: preview.name, ...preview.settings, cases } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { preview: { ...preview, problem: error.message }, suite: null };
  }
}

function givenFields(cases: IdentifiedSuite["cases"], { table, settings }: ImportPreview): string[] {
  const fields = new Set<string>(table?.columns.map(({ target }) => target));
  for (const entry of cases) for (const field of Object.keys(entry)) fields.add(field);
  // A task that was kept would go before the new template.
  if (hasTemplate(settings)) fields.add("task");
  return Object.keys(suiteCaseSchema.shape).filter((field) => field !== "id" && fields.has(field));
}

/** Notes each step in `preview` as it goes, so that what was read shows beside a later step's problem. */
function mapSource(
  source: Exclude<Source, { kind: "suite" }>,
  choices: ImportChoices,
  preview: ImportPreview,
): Contents {
  const written = source.kind === "records" ? source.table : chosenTable(source, choices, preview);
  const settings: SuiteSettings = {
    ...choices.head?.settings,
    ...(choices.template?.trim() && { template: choices.template }),
  };
  const shared = { ...choices.inherited, ...settings };
  const mapping = new Map([...guessMapping(written, shared), ...(choices.targets ?? [])]);
  const { table, notes } = unwrapCells(written, mapping);
  preview.notes = notes;
  const columns = table.columns.map((name) => ({
    name,
    target: mapping.get(name) ?? "none",
    variable: plainName(name),
  }));
  const cellText = (cell: unknown): string =>
    excerpt(typeof cell === "string" ? cell : (JSON.stringify(cell ?? undefined) ?? ""), 120);
  preview.table = {
    columns,
    rows: table.rows
      .slice(0, shown.rows)
      .map((row) => table.columns.map((column) => cellText(cellOf(row, column)))),
  };
  preview.count = table.rows.length + table.faults.length;
  if (preview.count === 0) throw new InputError(`${table.place} holds no cases.`);
  if (!hasTemplate(shared) && !columns.some(({ target }) => target === "task" || target === "messages"))
    throw new InputError(
      "No column gives the task yet. Choose one above it, or write a template from the variables.",
    );
  const mapped = mapRows(table, mapping, shared);
  const chosen = new Map(choices.targets);
  const unused = unusedColumns(table, mapping, mapped.cases, shared).filter(
    (name) => chosen.get(name) !== "none" && !choices.readElsewhere?.includes(plainName(name)),
  );
  notes.push(...columnNotes(table, mapping, chosen), ...unusedNotes(unused, choices.ownVerifiers));
  return { settings, ...mapped };
}

function chosenTable(
  { grids, place, delimiter }: Source & { kind: "grids" },
  choices: ImportChoices,
  preview: ImportPreview,
): Table {
  const grid = grids.find(({ sheet }) => sheet === choices.sheet) ?? likelyGrids(grids)[0];
  if (!grid) throw new InputError(`${place} is empty.`);
  const headerRow = choices.headerRow ?? findHeader(grid.rows) + 1;
  preview.grid = {
    sheets: grids.flatMap(({ sheet }) => sheet ?? []),
    sheet: grid.sheet,
    delimiter,
    headerRow,
    topRows: grid.rows
      .slice(0, Math.max(shown.topRows, Math.min(headerRow, 200)))
      .map((row) => excerpt(row.filter(Boolean).join(", "), 40)),
  };
  return gridTable(grid, headerRow - 1);
}
