import type { Range } from "./range";

/** Wraps text in a code fence that nothing inside it can close, so that a prompt holds it as data. */
export function fence(text: string): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const marker = "`".repeat(longest + 1);
  return `${marker}\n${text}\n${marker}`;
}

/** The content of a text that is one code fence and nothing else. Any other text is returned as it is. */
export function unfence(text: string): string {
  const tight = tightFence(text);
  if (tight && text.slice(...tight.outer) === text.trim()) return `${text.slice(...tight.inner)}\n`;
  const lines = text.trim().split(/\r?\n/);
  const marker = /^(`{3,}|~{3,})[\w+-]*\s*$/.exec(lines[0] ?? "")?.[1];
  const inner = lines.slice(1, -1);
  if (!marker || lines.length < 2 || lines.at(-1)?.trim() !== marker) return text;
  return inner.some((line) => line.startsWith(marker)) ? text : `${inner.join("\n")}\n`;
}

/** A first fence whose JSON starts on the line that opens it. Markdown sees no block there, and a reader does. */
export function tightFence(text: string): { outer: Range; inner: Range } | null {
  const { index: start = -1, 0: marker = "" } = /`{3,9}|~~~/.exec(text) ?? {};
  const opening = start < 0 ? null : /^[`~]+(?:json)?[ \t]*(?=[[{])/i.exec(text.slice(start, start + 40));
  if (!opening) return null;
  const from = start + opening[0].length;
  // Marks inside a string are followed by the rest of that string.
  const length = text
    .slice(from)
    .search(new RegExp(String.raw`(?<=[\]}\s])${marker}(?![^\r\n"]{0,200}"[,:\]}\r\n])`));
  if (length < 0) return null;
  const end = from + text.slice(from, from + length).trimEnd().length;
  return { outer: [start, from + length + marker.length], inner: [from, end] };
}

/** Whether what comes after this text stands in a block of code. */
export function endsInsideFence(text: string): boolean {
  return (text.match(/^ {0,3}(?:```|~~~)/gm)?.length ?? 0) % 2 === 1;
}
