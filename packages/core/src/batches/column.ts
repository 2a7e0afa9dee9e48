import { groupBy } from "./result-row";

/** One variant on one producer. Figures are summed, compared and followed by column. */
export interface Column {
  /** Null for outputs whose maker is not named. */
  producer: string | null;
  /** Null where the suite has none, and for a given output. */
  variant: string | null;
}

export function columnKey({ producer, variant }: Column): string {
  return `${producer ?? ""}\n${variant ?? ""}`;
}

/** "ollama/qwen3:8b", or "ollama/qwen3:8b [short]". */
export function columnName({ producer, variant }: Column, unnamed = "given outputs"): string {
  return `${producer ?? unnamed}${variant === null ? "" : ` [${variant}]`}`;
}

/** Whether a row is in the columns that `wanted` selects. What that leaves out may be anything. */
export function isIn({ producer, variant }: Partial<Column>): (row: Column) => boolean {
  return (row) =>
    (producer === undefined || row.producer === producer) &&
    (variant === undefined || row.variant === variant);
}

/** In the order in which the columns first appear. */
export function byColumn<Row extends Column>(rows: readonly Row[]): [Column, Row[]][] {
  return [...groupBy(rows, columnKey).values()].flatMap((own): [Column, Row[]][] =>
    own[0] ? [[{ producer: own[0].producer, variant: own[0].variant }, own]] : [],
  );
}
