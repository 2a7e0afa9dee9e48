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

/** A longer clause is taken in pieces, which keeps the work in proportion to the task. */
const piece = /\S.{0,1000}(?!\S)|\S{1,1000}/g;

/** The clauses of a sentence that stands at `offset`. */
export function clausesOf(sentence: string, offset: number): Range[] {
  // A demand is nothing without its condition.
  const breaks = /^\W{0,8}(?:if|when|whenever|unless|for) /i.test(sentence)
    ? []
    : matchRanges(sentence, clauseBreak);
  return rangesBetween(sentence, breaks).flatMap(([from, to]) =>
    matchRanges(sentence.slice(from, to), piece).map(
      ([start, end]): Range => [offset + from + start, offset + from + end],
    ),
  );
}
