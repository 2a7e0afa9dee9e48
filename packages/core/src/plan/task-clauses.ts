import { matchRanges, rangesBetween } from "../text/match-ranges";
import type { Range } from "../text/range";
import { sentenceRanges } from "../text/sentences";
import { oneOf } from "../text/word-list";

/** The sentences of a text, none of which runs past its line or into blanked material. */
export function taskSentences(text: string): Range[] {
  return rangesBetween(text, matchRanges(text, /[\r\n]+| {12,}|(?<=:) (?=[A-Z][a-z]* [a-z])/g)).flatMap(
    ([start, end]) =>
      sentenceRanges(text.slice(start, end)).map(([from, to]): Range => [start + from, start + to]),
  );
}

const orders =
  oneOf(`make, use, keep, include, put, add, write, give, start, begin, end, finish, avoid, do not, don't, never, mention,
  wrap, sort, list, show, ensure, please, be, have, return, answer, reply, respond, also, then, no, each, every, it, your?`);
const clauseBreak = new RegExp(`;|,? (?:but(?! not)|while|whereas) |(?:,? and|,) (?=${orders}\\b)`, "gi");

export function clausesOf(text: string, [start, end]: Range): Range[] {
  const sentence = text.slice(start, end);
  return rangesBetween(sentence, matchRanges(sentence, clauseBreak)).map(([from, to]) => [
    start + from,
    start + to,
  ]);
}
