import type { Block, Document } from "./document";

/** Every block in reading order, nested ones included. */
export function everyBlock(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => [block, ...everyBlock(block.children)]);
}

export function tables(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => (block.type === "table" ? [block] : tables(block.children)));
}

/** Fenced code. A fence around Markdown or plain text is only a wrapper. */
function isFencedCode({ type, language }: Block): boolean {
  return type === "code" && language !== undefined && !/^(?:markdown|md|text|txt|plaintext|)$/.test(language);
}

export function mayHoldFence(text: string): boolean {
  return text.includes("```") || text.includes("~~~");
}

/** The text with fenced code blanked out. Offsets are unchanged. */
export function proseOf(document: Document): string {
  const { text } = document;
  if (!mayHoldFence(text)) return text;
  let prose = "";
  for (const { range } of everyBlock(document.blocks).filter(isFencedCode)) {
    prose += text.slice(prose.length, range[0]) + " ".repeat(range[1] - range[0]);
  }
  return prose + text.slice(prose.length);
}
