import { strFromU8, type Unzipped } from "fflate";
import { columnNumber } from "./column-letters";

function tags(part: Uint8Array | undefined, name: string): string[] {
  return (part && strFromU8(part).match(new RegExp(`<(?:\\w{1,20}:)?${name}\\s[^<]*`, "g"))) ?? [];
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`[\\s:]${name}=["']([^"']*)`).exec(tag)?.[1];
}

/**
 * Gives each row the value of a cell that is merged down over it, which the file holds only for the first.
 * The library does not report merges. `sheet` is the index of the rows' sheet in the workbook.
 */
export function fillMergedCells(rows: string[][], parts: Unzipped, sheet: number): string[][] {
  const id = attribute(tags(parts["xl/workbook.xml"], "sheet")[sheet] ?? "", "id");
  const relation = tags(parts["xl/_rels/workbook.xml.rels"], "Relationship").find(
    (tag) => attribute(tag, "Id") === id,
  );
  const target = attribute(relation ?? "", "Target") ?? "";
  // A row with nothing of its own only makes the one above it taller.
  const isOwn = rows.map((row) => row.some(Boolean));
  let room = rows.length * (rows[0]?.length ?? 0);
  for (const tag of tags(parts[target.startsWith("/") ? target.slice(1) : `xl/${target}`], "mergeCell")) {
    const [, letters = "", top, bottom] =
      /^([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)$/.exec(attribute(tag, "ref") ?? "") ?? [];
    const column = columnNumber(letters) - 1;
    const value = rows[Number(top) - 1]?.[column];
    if (!value) continue;
    for (let index = Number(top); index < Math.min(Number(bottom), rows.length); index++) {
      if (--room < 0) throw new Error("its merged cells overlap");
      if (isOwn[index]) (rows[index] as string[])[column] = value;
    }
  }
  return rows;
}
