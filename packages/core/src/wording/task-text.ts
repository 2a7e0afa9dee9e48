import { allMatches } from "../text/all-matches";
import { matchRanges } from "../text/match-ranges";
import { plainText } from "../text/plain-text";
import type { Range } from "../text/range";
import { findSchemas } from "./find-schemas";
import { suppliedMaterial } from "./supplied-material";

/** A task as verifiers read it. */
export interface TaskText {
  /** The task as written. */
  text: string;
  /**
   * The same with quoted material blanked out, since that makes no demands. Offsets are unchanged.
   * A short quotation stays, because it is often what a demand is about: include the word "tea".
   */
  instructions: string;
}

/** A quotation longer than this is a passage to work on and not a phrase to use. */
const longestPhrase = 140;

const materialTags = "document|text|context|article|input|email|data|code|content|passage|transcript|source";
const tagged = new RegExp(String.raw`<(${materialTags})(?: [^<>]{0,200})?>[^]*?(?:</\1>|$)`, "gi");

/** In order of precedence: a quotation mark inside a fence opens nothing. */
const finders: ((text: string) => Range[])[] = [
  fences,
  (text) => findSchemas(text).map(({ range }) => range),
  (text) => matchRanges(text, tagged).filter(([, end]) => text[end - 1] === ">"),
  (text) => matchRanges(text, /^[ \t]{0,8}>.*$/gm),
  // The turns of a sample conversation.
  (text) =>
    /^\W{0,4}assistant\W{0,2}:/im.test(text)
      ? matchRanges(text, /^\W{0,4}(?:user|human|assistant)\W{0,2}:.*$/gim)
      : [],
  longQuotations,
  suppliedMaterial,
];

/** `material` is what is already known to make no demands. */
export function readTaskText(text: string, material: Range[] = []): TaskText {
  const own = blank(plainText(text), material);
  return { text, instructions: finders.reduce((rest, find) => blank(rest, find(rest)), own) };
}

/** A fence that opens a line runs to the end when nothing closes it. One inside a line is then only mentioned. */
function fences(text: string): Range[] {
  const found: Range[] = [];
  let open: { mark: string; start: number } | null = null;
  for (const { 0: mark, index } of allMatches(text, /`{3,}|~{3,}|"{3,}|'{3,}/g)) {
    if (!open) open = { mark, start: index };
    else if (mark.startsWith(open.mark)) {
      found.push([open.start, index + mark.length]);
      open = null;
    }
  }
  if (open && /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, open.start - 9), open.start)))
    found.push([open.start, text.length]);
  return found;
}

function longQuotations(text: string): Range[] {
  const quotations = matchRanges(text, /(?<![\w"])"[^"]*"|“[^“”]*”|«[^«»]*»/g);
  // A task that was pasted with quotation marks around it is still the task.
  const isWhole = ([start, end]: Range): boolean => end - start >= text.trim().length - 1;
  return quotations
    .filter((range) => range[1] - range[0] > longestPhrase && !isWhole(range))
    .map(([start, end]) => [start + 1, end - 1]);
}

function blank(text: string, spans: Range[]): string {
  let result = "";
  for (const [start, end] of spans) {
    result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\r\n]/g, " ");
  }
  return result + text.slice(result.length);
}
