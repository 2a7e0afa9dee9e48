import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { InputError } from "../input-error";
import { limits, megabyte } from "../limits";
import { excerpt, formatNumber } from "../text/format";
import { columnLetters, columnNumber } from "./column-letters";
import { fillMergedCells } from "./fill-merged-cells";
import type { Grid } from "./source";

const prefix = String.raw`<(?!/)(?:[^\s<>:]{1,200}:)?`;
const cellWithoutAddress = new RegExp(String.raw`${prefix}c(?=[\s/>])(?![^<>]*[\s:]r\s*=)`);
/** Literal text and comments are matched only to be passed over. */
const cellsAndRows = new RegExp(
  String.raw`<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)|(${prefix}(c|row))(?=[\s/>])([^<>]*)`,
  "gs",
);

/**
 * Writes out the addresses that a sheet's XML leaves implied, since the library needs them. A row without
 * one follows the row before it, and a cell the cell before it. Null when that adds more than `room` bytes.
 */
export function addressCells(xml: string, room: number): string | null {
  if (!cellWithoutAddress.test(xml)) return xml;
  const pieces: string[] = [];
  let [addressed, copied, added, row, column] = ["", 0, 0, 0, 0];
  for (const { index, 1: opening = "", 2: kind, 3: attributes = "" } of xml.matchAll(cellsAndRows)) {
    const [given, letters = "", digits] = /[\s:]r\s*=\s*["']([A-Z]{0,3})(\d{0,7})/.exec(attributes) ?? [];
    if (given) [row, column] = [Number(digits), columnNumber(letters)];
    else if (kind === "row") [row, column] = [row + 1, 0];
    else if (kind === "c") {
      const address = ` r="${columnLetters(column++)}${row}"`;
      added += address.length;
      if (added > room) return null;
      pieces.push(xml.slice(copied, index + opening.length), address);
      copied = index + opening.length;
      // Millions of small strings would take many times the memory of their text.
      if (pieces.length > 10_000) addressed += pieces.splice(0).join("");
    }
  }
  return addressed + pieces.join("") + xml.slice(copied);
}

const maxCells = 30_000_000;

/** The sheets of an XLSX file that hold anything, with every cell as text. */
export async function readWorkbook(bytes: Uint8Array, name: string): Promise<Grid[]> {
  try {
    const parts = unpack(bytes, name);
    if (!parts["xl/workbook.xml"])
      throw new InputError(
        `${name} is a zip file but no XLSX workbook. Unpack it, or save it as .xlsx or CSV.`,
      );
    if (Object.values(parts).reduce((sum, part) => sum + spannedCells(strFromU8(part)), 0) > maxCells) {
      throw new InputError(
        `${name} spans more than the limit of ${formatNumber(maxCells)} cells. Delete stray cells far from the table.`,
      );
    }
    // The library takes only an archive. This one holds just what was measured, and needs no second inflating.
    const sheets = await readXlsxFile(zipSync(parts, { level: 0 }), { trim: false });
    const filled = sheets.filter(({ data }) => data.some((row) => row.some((cell) => cell !== null)));
    if (filled.length === 0) throw new InputError(`${name} is empty.`);
    return filled.map(({ sheet, data }) => ({
      place: filled.length > 1 ? `${name}, sheet "${sheet}"` : name,
      sheet,
      rows: fillMergedCells(
        data.map((row) => row.map(cellText)),
        parts,
        sheets.findIndex((other) => other.data === data),
      ),
    }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The library trips over a missing element with words that tell a user nothing.
    const cause =
      error instanceof TypeError
        ? "an element or an address is missing"
        : excerpt((error as Error).message, 120);
    throw new InputError(`${name} is a damaged workbook (${cause}). Open it and save it again.`);
  }
}

/** The XML parts, with an address on every cell. fflate inflates none beyond the size that it declares. */
function unpack(bytes: Uint8Array, name: string): Unzipped {
  const isXml = (path: string): boolean => /\.(?:xml|rels)$/.test(path);
  const tooLarge = (): InputError =>
    new InputError(`${name} unpacks to more than the limit of ${limits.importMegabytes} MB. Split it.`);
  let room = limits.importMegabytes * megabyte;
  unzipSync(bytes, {
    filter(part) {
      if (isXml(part.name)) room -= Math.max(part.originalSize, part.size);
      if (room < 0) throw tooLarge();
      return false;
    },
  });
  const parts = unzipSync(bytes, { filter: (part) => isXml(part.name) });
  for (const [path, part] of Object.entries(parts)) {
    const xml = strFromU8(part);
    const addressed = addressCells(xml, room);
    if (addressed === null) throw tooLarge();
    room -= addressed.length - xml.length;
    if (addressed !== xml) parts[path] = strToU8(addressed);
  }
  return parts;
}

/** The library fills the whole rectangle up to the last cell, so one far cell could take all memory. */
function spannedCells(xml: string): number {
  let [lastRow, rows, columns, rowTags] = [0, 0, 0, 0];
  for (const [tag, kind] of xml.matchAll(/<(?!\/)(?:[^\s<>:]{1,200}:)?(c|row)[\s/>][^<]*/g)) {
    if (kind === "row") lastRow = Math.max(lastRow, ++rowTags);
    for (const [, address = ""] of tag.matchAll(/[\s:]r\s*=\s*["']([^"']*)/g)) {
      const [, column = "", row] = /^([A-Z]{0,3})(\d{1,7})$/.exec(address) ?? [];
      if (!row) throw new Error(`a cell has the address ${address}`);
      lastRow = Math.max(lastRow, Number(row));
      // A cell that closes at once has only a format.
      if (kind === "row" || tag.trimEnd().endsWith("/>")) continue;
      rows = lastRow;
      columns = Math.max(columns, columnNumber(column));
    }
  }
  // An empty row costs about as much as ten cells.
  return lastRow * 10 + rows * columns;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) {
    const rounded = new Date(Math.round(cell.getTime() / 1000) * 1000);
    return rounded.toISOString().slice(0, 19).replace("T", " ").replace(" 00:00:00", "");
  }
  // A spreadsheet shows 15 digits, which hides that 0.1 + 0.2 is stored as 0.30000000000000004.
  if (typeof cell === "number") return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  return String(cell ?? "").replace(/\r\n?/g, "\n");
}
