import type { Block } from "../../text/document";
import { tables } from "../../text/prose";
import { mentions } from "./framing";
import { type Group, gathered, holdsName, itemsInLine } from "./group";
import type { ItemCountOptions } from "./options";
import type { Answer } from "./reading";
import type { Item } from "./series";

/** The groups of an answer's only table: its columns, its rows, or the rows that share a first cell. */
export function tableGroups({ document, options }: Answer): Group[] {
  const [table, another] = tables(document.blocks);
  const [header, ...rows] = table?.children ?? [];
  if (!table || another || !header || options.unit === "columns") return [];
  const titles = header.children.map(({ text }) => text);
  if (options.groupNames?.some((name) => titles.some((title) => holdsName(title, name)))) {
    return titles.map((text, column) => ({
      text,
      range: table.range,
      items: rows.flatMap((row) => filled(row.children.slice(column, column + 1))),
    }));
  }
  let name = "";
  const named = rows.map((row) => {
    name = row.children[0]?.text.replaceAll("*", "") || name;
    return { name, item: row };
  });
  const columns = titles.flatMap((title, column) =>
    column > 0 && mentions(title, options.noun) ? column : [],
  );
  return (
    gathered(named) ??
    named.map(({ name, item: { range, children } }) => {
      const cells =
        columns.length > 0 ? columns.flatMap((column) => children[column] ?? []) : children.slice(1);
      const [only, second] = cells;
      if (only && !second) return { text: name, range, items: itemsInCell(only, options) };
      // Columns with other titles may be the items or facts about the group.
      return { text: name, range, items: columns.length > 0 ? filled(cells) : null };
    })
  );
}

function filled(cells: Block[]): Item[] {
  return cells.filter(({ text }) => /[\p{L}\p{N}]/u.test(text) && !/^n\/a$/i.test(text));
}

function itemsInCell({ text, range }: Block, options: ItemCountOptions): Item[] | null {
  const lines = text.split(/<br ?\/?>|•/i).filter((line) => line.trim() !== "");
  if (lines.length > 1) return lines.map((line) => ({ text: line.trim(), range }));
  return itemsInLine(text, [0, text.length], options)?.map((item) => ({ text: item.text, range })) ?? null;
}
