import { fieldNamed } from "./fields";

/** How many rows with content are looked at to find the header and the delimiter. */
export const sampledRows = 50;

export function filledCells(row: readonly string[]): number {
  return row.reduce((count, cell) => count + (cell.trim() === "" ? 0 : 1), 0);
}

export function knownNames(row: readonly string[]): number {
  return new Set(row.flatMap((cell) => fieldNamed(cell) ?? [])).size;
}

export function namesTask(row: readonly string[]): boolean {
  return row.some((cell) => fieldNamed(cell) === "task" || /^\s*messages\s*$/i.test(cell));
}

/**
 * Whether a row with one name is a header and no title. A title stands at the table's left edge, which the
 * name beside pandas' index does not, and has headings below it, not a sentence.
 */
function headsUnnamedColumns(row: readonly string[], below: readonly string[]): boolean {
  const column = row.findIndex((cell) => cell.trim() !== "");
  const isSentence = /[.?!。？]$|\s\S+\s/.test(below[column]?.trim().slice(-200) ?? "");
  return row.length > 1 && (filledCells(below.slice(0, column)) > 0 || isSentence);
}

/** The index of the header, below any titles and notes. -1 when every row is empty. */
export function findHeader(rows: readonly string[][]): number {
  const sample: { index: number; row: string[]; width: number }[] = [];
  for (const [index, row] of rows.entries()) {
    const width = filledCells(row);
    if (width > 0 && sample.push({ index, row, width }) === sampledRows) break;
  }
  // Titles are narrower than the rows of the table.
  const widths = sample.flatMap(({ width }) => (width > 1 ? width : [])).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length / 2)] ?? 1;
  const byShape = sample.find(({ width }) => width >= usual) ?? sample[0];
  if (!byShape) return -1;

  // A cell of data can say "question" too, so one name alone counts only above the data or after a gap.
  const named = sample.filter(
    ({ index, row, width }, position) =>
      knownNames(row) > 1 ||
      (namesTask(row) &&
        (usual === 1 ||
          index <= byShape.index ||
          (width >= usual && sample[position - 1]?.index !== index - 1))),
  );
  const [first, second] = named;
  // "Questions" above the real header is a title.
  const isTitle = first?.width === 1 && second && (second.width > 1 || second.index > first.index + 1);
  const header = isTitle ? second : first;
  if (
    header &&
    header.width === 1 &&
    usual > 1 &&
    byShape.index > header.index &&
    widths.length * 2 > sample.length &&
    !headsUnnamedColumns(header.row, rows[header.index + 1] ?? [])
  )
    return byShape.index;
  return (header ?? byShape).index;
}
