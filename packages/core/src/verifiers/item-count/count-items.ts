import type { Document } from "../../text/document";
import { tables } from "../../text/prose";
import { dataReadings } from "./data-readings";
import { withoutAsides } from "./framing";
import { inlineList } from "./inline-list";
import { fits, type ItemCountOptions, type Unit } from "./options";
import { outline } from "./outline";
import { separated, withoutFraming } from "./passages";
import { proseReadings } from "./prose-readings";
import type { Answer, Reading } from "./reading";
import type { Item } from "./series";
import { bullets, byTaskSeparator, labelled, lines, sections, stanzas } from "./shaped-readings";
import { structuredReadings } from "./structured-readings";

const readers: Record<Unit, (answer: Answer) => Reading[]> = {
  items,
  bullets,
  lines,
  stanzas,
  sections,
  rows,
  columns: ({ document }) =>
    tables(document.blocks).map((table) => ({ items: table.children[0]?.children ?? [] })),
};

/** The items of a document. Null when its structure cannot be told. `path` names the file that it came from. */
export function countItems(
  document: Document,
  options: ItemCountOptions,
  path: string | null = null,
): Item[] | null {
  return choose(readingsOf(document, options, path), options);
}

/** Every defensible way to count a document, likeliest first. */
export function readingsOf(
  document: Document,
  options: ItemCountOptions,
  path: string | null = null,
): Reading[] {
  return readers[options.unit]({ document, entries: outline(document), options, path });
}

function choose(readings: Reading[], options: ItemCountOptions): Item[] | null {
  // Any few paragraphs are "at least two", so a guess needs a narrow target or words that mark its items.
  const narrow = options.max !== undefined && options.max - (options.min ?? 0) <= 2 && !options.embedded;
  const fitting = readings.find(
    ({ items, guess, named }) => fits(items.length, options) && (!guess || named || narrow),
  );
  const [likeliest] = readings;
  if (fitting || !likeliest) return fitting?.items ?? null;
  return likeliest.guess || (options.embedded && !likeliest.named) ? null : likeliest.items;
}

function items(answer: Answer): Reading[] {
  const { document, entries, options, path } = answer;
  const data = dataReadings(document, options, path);
  if (data.length > 0) return data;
  const body = withoutAsides(entries, options.noun);
  const structured = structuredReadings(body, options);
  const parts = byTaskSeparator(answer);
  if (parts.length > 0) return [...parts, ...labelled(entries)];
  const [likeliest] = structured;
  if (!likeliest) return proseReadings(body, document.text);
  if (likeliest.guess) return [...structured, ...proseReadings(body, document.text)];
  const only = likeliest.items.length === 1 ? likeliest.items[0] : undefined;
  const numberedInline = only?.number === 1 && /\s2[.)]\s/.test(document.text.slice(...only.range));
  if (only && numberedInline) return inlineList(document.text, only.range) ?? structured;
  return [...structured, ...containing(likeliest, answer)];
}

/** Items set apart by rules, when the list found is only a part of one of them. */
function containing({ items }: Reading, { entries, document }: Answer): Reading[] {
  const blocks = withoutFraming(separated(entries, document.text));
  const start = items[0]?.range[0] ?? 0;
  const end = items.at(-1)?.range[0] ?? 0;
  const holder = blocks.find(({ range }) => range[0] <= start && end <= range[1]);
  const alike = holder && blocks.every((block) => block.entries.length >= holder.entries.length / 2);
  return blocks.length > 1 && alike ? [{ items: blocks }] : [];
}

function rows(answer: Answer): Reading[] {
  const found = tables(answer.document.blocks).map((table) =>
    table.children
      .slice(1)
      .map((row) => ({ range: row.range, text: row.children.map((cell) => cell.text).join(" | ") })),
  );
  if (found.length === 0) return items(answer);
  const withoutTotal = (list: Item[]): Item[] => list.filter(({ text }) => !/^\W*totals?\b/i.test(text));
  return [...found, found.flat(), ...found.map(withoutTotal)].map((list) => ({ items: list }));
}
