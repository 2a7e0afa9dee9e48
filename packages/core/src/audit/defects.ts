import { type Block, parseDocument } from "../text/document";
import { isFenced, markdownLines } from "../text/markdown-lines";
import type { Range } from "../text/range";
import { sentenceRanges } from "../text/sentences";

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

const flatten = (blocks: Block[]): Block[] => blocks.flatMap((block) => [block, ...flatten(block.children)]);

const hashComments = /^(?:py|python|sh|bash|shell|zsh|ruby|rb|ya?ml|toml|r|perl|dockerfile)$/;

/** The longest fenced program keeps its fences and loses its content. */
export function replaceCode(text: string): string | null {
  const [code] = flatten(parseDocument(text).blocks)
    .filter(({ language, children }) => language !== undefined && children.length === 0)
    .sort((a, b) => b.text.length - a.text.length);
  if (!code) return null;
  const lines = text.slice(...code.range).split("\n");
  if (lines.length < 3) return null;
  const indent = /^\s*/.exec(lines.at(-1) ?? "")?.[0];
  const comment = `${indent}${hashComments.test(code.language ?? "") ? "#" : "//"} TODO: the code goes here`;
  return (
    text.slice(0, code.range[0]) + [lines[0], comment, lines.at(-1)].join("\n") + text.slice(code.range[1])
  );
}

const hedges = [
  "This may or may not help, depending on various factors.",
  "Some would say that it could matter in certain cases.",
  "The details tend to vary, so it is hard to be sure.",
  "There are possibly several ways to think about this.",
];
/** A line's list marker and bold lead-in, which stay. */
const lead = /^\s{0,12}(?:(?:[-*+]|\d{1,4}[.)]) +)?(?:\*\*[^*]{1,80}\*\*:? *)?/;
/** A figure, inline code, or a name in the middle of a sentence. */
const specific = /[\d`]|\p{Ll},? \p{Lu}\p{L}/u;

/** Every sentence that holds something specific becomes a hedge. One alone would be too slight a defect. */
export function hedgeSpecifics(text: string): string | null {
  let hedged = "";
  let at = 0;
  let count = 0;
  for (const line of markdownLines(parseDocument(text))) {
    if (isFenced(line) || /^\s{0,3}[#|]/.test(line.text)) continue;
    const kept = lead.exec(line.text)?.[0].length ?? 0;
    const rest = line.text.slice(kept);
    for (const [start, end] of sentenceRanges(rest)) {
      if (!specific.test(rest.slice(start, end))) continue;
      hedged += text.slice(at, line.range[0] + kept + start) + hedges[count++ % hedges.length];
      at = line.range[0] + kept + end;
    }
  }
  return count >= 2 ? hedged + text.slice(at) : null;
}

const digressions = {
  ferns:
    "## Repotting a fern\n\nFerns like a wide, shallow pot. Tease the roots apart in spring, use a mix of bark and leaf mould, and keep the plant out of direct sun for a fortnight.",
  chess:
    "## Castling in chess\n\nThe king moves two squares towards a rook, which then lands on the square that the king crossed. Neither piece may have moved before.",
};

export function addDigression(text: string): string {
  const section = /\b(?:fern|plant|garden)/i.test(text) ? digressions.chess : digressions.ferns;
  const { blocks } = parseDocument(text);
  const at = blocks[Math.ceil(blocks.length / 2) - 1]?.range[1] ?? text.length;
  return `${text.slice(0, at)}\n\n${section}${text.slice(at)}`;
}

/** Stops inside a word, about three fifths of the way through. */
export function cutEnding(text: string): string | null {
  const from = Math.floor(text.length * 0.6);
  const inWord = /\p{L}{2}(?=\p{L}{2})/u.exec(text.slice(from));
  return inWord && text.length >= 100 ? text.slice(0, from + inWord.index + inWord[0].length) : null;
}
