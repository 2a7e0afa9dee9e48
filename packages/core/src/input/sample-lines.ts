import { decode } from "../parse/decode-text";

const shown = { lines: 4, before: 40, length: 120 };

/** The first lines that depend on the encoding, by number, for a person to tell whether it is the right one. */
export function sampleLines(bytes: Uint8Array, encoding: string): { line: number; text: string }[] {
  const whole = decode(bytes, encoding, false);
  const found: { line: number; text: string }[] = [];
  let line = 0;
  for (const [, text = ""] of whole.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const at = text.search(/[^\t -~]/);
    if (at < 0) continue;
    const start = Math.max(0, at - shown.before);
    if (found.push({ line, text: text.slice(start, start + shown.length) }) === shown.lines) break;
  }
  return found;
}
