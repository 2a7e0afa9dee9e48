import { parseDocument } from "../../text/document";
import type { Range } from "../../text/range";
import { readingsOf } from "./count-items";
import { inlineList } from "./inline-list";
import { fits, type ItemCountOptions } from "./options";
import type { Reading } from "./reading";
import type { Item } from "./series";

/** A part of an answer with items of its own. `text` is its name. */
export interface Group extends Item {
  /** Null when they cannot be told apart. */
  items: Item[] | null;
}

/** The items of a stretch of text, read as an answer of its own. */
export function itemsWithin(text: string, [start, end]: Range, options: ItemCountOptions): Item[] | null {
  const readings = readingsOf(parseDocument(text.slice(start, end)), options);
  const shifted = (item: Item): Item => ({ ...item, range: [start + item.range[0], start + item.range[1]] });
  return certain(readings, options)?.map(shifted) ?? null;
}

/** The items of "Paris: walk, eat, sleep". */
export function itemsInLine(text: string, range: Range, options: ItemCountOptions): Item[] | null {
  return options.unit === "items" ? certain(inlineList(text, range) ?? [], options) : null;
}

/** A guess at the items on top of a guess at the groups would pass almost any text. */
function certain(readings: Reading[], options: ItemCountOptions): Item[] | null {
  const fitting = readings.find(({ items, guess }) => !guess && fits(items.length, options));
  const [likeliest] = readings;
  if (fitting || !likeliest) return fitting?.items ?? null;
  return likeliest.guess || (options.embedded && !likeliest.named) ? null : likeliest.items;
}

/** Items that each carry their group's name, gathered under it. Null unless a name recurs. */
export function gathered(named: { name: string; item: Item }[]): Group[] | null {
  const groups = new Map<string, Group & { items: Item[] }>();
  for (const { name, item } of named) {
    const group = groups.get(name) ?? { text: name, range: item.range, items: [] };
    group.items.push(item);
    group.range = [group.range[0], item.range[1]];
    groups.set(name, group);
  }
  return groups.size > 1 && groups.size < named.length ? [...groups.values()] : null;
}

/** Whether `text` holds a name as a whole word, whatever its case, accents, article or number. */
export function holdsName(text: string, name: string): boolean {
  const words = wordsOf(name).replace(/^ (?:the|an?)(?= \S)/, "");
  // Scripts without spaces have no word boundaries to look for.
  return wordsOf(text).includes(/[a-z\d]/.test(words) ? words : words.trim());
}

function wordsOf(text: string): string {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return ` ${plain.replace(/[^\p{L}\p{N}+#]+/gu, " ").trim()} `.replace(/(?<=[a-z]{3})s /g, " ");
}
