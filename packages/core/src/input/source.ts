import type { Decoding } from "../parse/decode-text";
import type { SuiteCase, SuiteSettings } from "../suites/suite";

export interface ReadOptions extends Decoding {
  /** Of CSV, or empty for one column. By default it is told from the content. */
  delimiter?: string;
  /** Told once of each thing in the file that is left out, or is not taken as it stands. */
  warn?(message: string): void;
  /** Told of the columns that the file does not use, in place of `warn`, by a caller that may use them itself. */
  onUnused?(place: string, columns: string[]): void;
  /** Those that are given beside a table, and may use its columns. */
  targets?: SuiteSettings["targets"];
  /** Reads the file of cases that a suite names. Without it such a suite is refused. */
  readBeside?(path: string): Promise<Source>;
}

/** A value of a JSON or YAML file, with where it stands for messages: "cases.jsonl, line 3". */
export interface Placed<T = unknown> {
  place: string;
  value: T;
}

/** The cells of a delimited file or of one sheet, before a header is found. Row 1 has the index 0. */
export interface Grid {
  place: string;
  sheet: string | null;
  rows: string[][];
}

export interface Table {
  place: string;
  /** Each name is unique. */
  columns: string[];
  /** Cells by column. An empty cell of a grid is left out. */
  rows: Placed<Record<string, unknown>>[];
  /** JSON and YAML have types. In a grid every cell is text. */
  typed: boolean;
  /** What is wrong with each row that is not among `rows`. */
  faults: string[];
}

/** Valid cases that have not been given ids or filled in, with what a suite file says besides. */
export interface Contents {
  name?: string;
  settings: SuiteSettings;
  /** The path that a suite file gives in place of its cases, until that file is read. */
  casesFile?: string;
  cases: Placed<SuiteCase>[];
  /** What is wrong with each row that is not among `cases`. */
  faults: string[];
}

export type Format = "CSV" | "TSV" | "XLSX" | "JSON" | "JSON Lines" | "YAML";

/** A parsed file. Grids and records still need their columns mapped. */
export type Source = { place: string; format: Format } & (
  | { kind: "grids"; grids: Grid[]; delimiter?: string }
  | { kind: "records"; table: Table }
  | { kind: "suite"; contents: Contents }
);

/** A promptfoo configuration, which takes more than its own text to read. */
export interface PromptfooSource {
  kind: "promptfoo";
  place: string;
  format: Format;
  text: string;
}
