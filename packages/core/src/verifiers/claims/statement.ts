import type { Line } from "../../text/markdown-lines";
import type { Range } from "../../text/range";
import { sentenceAfter } from "../../text/sentence-around";

/** Something that the model says in its reply. */
export interface Statement {
  range: Range;
}

/** The sentence around a span of a line, as a range in the whole reply. */
export function sentenceRange({ text, range }: Line, start: number, end: number): Statement {
  const window = text.slice(Math.max(0, start - 240), start);
  const stop = [...window.matchAll(/[.!?] +/g)].at(-1);
  const from = start - window.length + (stop ? stop.index + stop[0].length : 0);
  return { range: [range[0] + from, range[0] + end + sentenceAfter(text, end).length] };
}
