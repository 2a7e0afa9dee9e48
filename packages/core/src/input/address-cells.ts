import { columnLetters, columnNumber } from "./column-letters";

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
