import type { Block, Document } from "./document";
import { plainSpaces } from "./plain-text";
import type { Range } from "./range";

/** A line that is not blank, with what the Markdown parser made of it. */
export interface Line {
  /** Without surrounding white space. */
  text: string;
  range: Range;
  /** Leading columns, a tab being four. */
  indent: number;
  afterBlank: boolean;
  /** The underlined heading, code block or table that holds the line. Null for any other line. */
  block: Block | null;
}

const cache = new WeakMap<Document, Line[]>();

/** The lines of a document. A `markdown` fence is seen through, and fence marks are left out. */
export function markdownLines(document: Document): Line[] {
  const known = cache.get(document);
  if (known) return known;
  const source = plainSpaces(document.text);
  const blocks = mayHoldBlock(source) ? leafBlocks(document.blocks, source, []) : [];
  const lines: Line[] = [];
  let next = 0;
  let afterBlank = true;
  let offset = 0;
  for (const raw of source.split(source.includes("\r") ? /\r\n?|\n/ : "\n")) {
    const index = offset;
    offset += raw.length + (source.startsWith("\r\n", index + raw.length) ? 2 : 1);
    const text = raw.trim();
    if (text === "" || /^(?:```+|~~~+)[^`~]*$/.test(text)) {
      afterBlank = true;
      continue;
    }
    const margin = raw.slice(0, raw.length - raw.trimStart().length);
    const start = index + margin.length;
    while ((blocks[next]?.range[1] ?? Number.POSITIVE_INFINITY) <= start) next++;
    const block = blocks[next];
    lines.push({
      text,
      range: [start, start + text.length],
      indent: margin === "" ? 0 : margin.replace("\uFEFF", "").replaceAll("\t", "    ").length,
      afterBlank,
      block: block && block.range[0] <= start ? block : null,
    });
    afterBlank = false;
  }
  cache.set(document, lines);
  return lines;
}

/** Whether the line stands in a code fence. Indented text is more often a sloppy list than code. */
export function isFenced(line: Line): boolean {
  return line.block?.language !== undefined;
}

/**
 * Code needs a fence or an indent, and a table or an underlined heading a line of marks. Most answers have
 * neither, and are spared the parser.
 */
function mayHoldBlock(text: string): boolean {
  return (
    ["```", "~~~", "    ", "\t"].some((mark) => text.includes(mark)) ||
    /[\r\n][-=|:> ]+(?:[\r\n]|$)/.test(text)
  );
}

function leafBlocks(blocks: Block[], text: string, found: Block[]): Block[] {
  for (const block of blocks) {
    if (isLeaf(block, text)) found.push(block);
    else leafBlocks(block.children, text, found);
  }
  return found;
}

function isLeaf({ type, children, range }: Block, text: string): boolean {
  if (type === "heading") return /[\r\n]/.test(text.slice(...range));
  return type === "table" || (type === "code" && children.length === 0);
}
