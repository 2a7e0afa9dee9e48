import { plainName } from "../case/template";
import { InputError } from "../input-error";
import { excerpt } from "../text/format";
import { columnLetters } from "./column-letters";
import { filledCells, findHeader } from "./find-header";
import { readRows, refuseManyCases, refuseManyColumns } from "./read-rows";
import type { Grid, Table } from "./source";

/** The rows below the header, which is found unless its index is given. With -1 every row is data. */
export function gridTable({ place, rows }: Grid, header: number = findHeader(rows)): Table {
  const names = (rows[header] ?? []).map((cell) => excerpt(cell, 200));
  const body = rows.slice(header + 1);
  const used = new Set<number>();
  for (const row of body) {
    for (const [index, cell] of row.entries()) if (cell.trim() !== "") used.add(index);
  }
  const width = header < 0 ? [...used].reduce((a, b) => Math.max(a, b), 0) + 1 : names.length;

  const taken = new Set<string>();
  const columns = Array.from({ length: width }, (_, index) => {
    const name = names[index] || (used.has(index) ? `Column ${columnLetters(index)}` : null);
    if (name === null) return null;
    const unique = taken.has(plainName(name) || name) ? `${name} (column ${columnLetters(index)})` : name;
    taken.add(plainName(name) || name);
    return unique;
  });
  refuseManyColumns(taken.size, place);

  const hasFullRows = names.length > 1 && body.some((row) => row.length > 1);
  const read = readRows(body, (row, index) => {
    // Files that were joined end to end repeat their header.
    const repeated = header >= 0 && names.every((name, column) => name === (row[column] ?? "").trim());
    if (repeated || filledCells(row) === 0) return null;
    const rowPlace = `${place}, row ${header + index + 2}`;
    if (row.length === 1 && hasFullRows) {
      throw new InputError(
        `${rowPlace}: "${excerpt(row[0] ?? "", 40)}" has no delimiter, unlike the header. Put quotes around any cell of several lines.`,
      );
    }
    const cells = row.flatMap((cell, column) => {
      if (cell.trim() === "") return [];
      const name = columns[column];
      if (name) return [[name, cell] as const];
      throw new InputError(
        `${rowPlace}, column ${columnLetters(column)}: "${excerpt(cell, 40)}" stands beyond the last column of the header. Put quotes around any cell that holds the delimiter.`,
      );
    });
    return { place: rowPlace, value: Object.fromEntries(cells) };
  });
  const records = read.rows.filter((row) => row !== null);
  refuseManyCases(records.length, place);
  return {
    place,
    columns: columns.filter((name) => name !== null),
    rows: records,
    typed: false,
    faults: read.faults,
  };
}
