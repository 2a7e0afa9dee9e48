import { type Block, parseDocument } from "../text/document";
import type { Range } from "../text/range";

/** The longest series of list items, table rows or sections in a text. Empty when it has fewer than three. */
function itemsOf(text: string): Range[] {
  const { blocks } = parseDocument(text);
  const series = [
    ...[2, 3].map((level) => sections(blocks, level)),
    ...blocks.map(({ type, children }) =>
      type === "list" || type === "table"
        ? children.slice(type === "table" ? 1 : 0).map(({ range }) => range)
        : [],
    ),
  ];
  const longest = series.reduce((best, ranges) => (ranges.length > best.length ? ranges : best));
  return longest.length >= 3 ? longest : [];
}

/** Only numbered sections count: the last of the others may be a conclusion, whose loss is no defect. */
function sections(blocks: Block[], level: number): Range[] {
  const found: Range[] = [];
  let open: Range | null = null;
  for (const block of blocks) {
    if (block.type === "heading" && (block.level ?? 0) <= level) {
      open = block.level === level && /^\W{0,2}\d/.test(block.text) ? [...block.range] : null;
      if (open) found.push(open);
    } else if (open) open[1] = block.range[1];
  }
  return found;
}

/** The last item goes, so that no gap in the numbering gives it away. */
export function removeItem(text: string): string | null {
  const [before, last] = itemsOf(text).slice(-2);
  return before && last ? text.slice(0, before[1]) + text.slice(last[1]) : null;
}

const itemNumber = /^[\s#*|]{0,8}\d{1,4}/;

/** The first item takes the place of the last, under the last one's number. */
export function duplicateItem(text: string): string | null {
  const items = itemsOf(text);
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last) return null;
  const number = itemNumber.exec(text.slice(...last))?.[0];
  const copy = text.slice(...first).replace(itemNumber, (own) => number ?? own);
  return text.slice(0, last[0]) + copy + text.slice(last[1]);
}
