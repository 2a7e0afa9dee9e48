import { allMatches } from "./all-matches";

/** Looking no further keeps the work for each match constant, however long the text is. */
const reach = 240;

const sentenceEnd = /(?<!\b(?:e\.g|i\.e|vs|[A-Z]))[.!?]["'”’)*]{0,3}(?=\s|$)|[\r\n]/g;

/** The words of the sentence before `offset`, with single spaces and without emphasis or code marks. */
export function sentenceBefore(text: string, offset: number): string {
  const window = text.slice(Math.max(0, offset - reach), offset);
  let start = 0;
  for (const end of allMatches(window, sentenceEnd)) {
    const after = end.index + end[0].length;
    // A full stop that touches the offset is part of a name, as in "notes.5".
    if (after < window.length || /[\r\n]/.test(end[0])) start = after;
  }
  return plainWords(window.slice(start)).trimStart();
}

/** The rest of the sentence from `offset`, as written, with its closing mark. */
export function sentenceAfter(text: string, offset: number): string {
  const window = text.slice(offset, offset + reach);
  const end = window.search(sentenceEnd);
  return end < 0 ? window : window.slice(0, /[\r\n]/.test(window.charAt(end)) ? end : end + 1);
}

export function plainWords(text: string): string {
  // A lone space is not matched, since replacing each with itself would be most of the work.
  return text
    .replace(/[*`]/g, "")
    .replaceAll("’", "'")
    .replace(/\s{2,}|[^\S ]/g, " ");
}
