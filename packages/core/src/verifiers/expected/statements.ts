import { matchRanges, rangesBetween } from "../../text/match-ranges";
import type { Range } from "../../text/range";
import { oneOf, phrase } from "../../text/word-list";

/** Takes back what was said before it. */
export const corrects: RegExp = phrase`^\W{0,4}(?:but |oh,? |no,? |hmm,? )?${oneOf(
  "wait, actually, correction, oops, sorry, on (?:reflection|second thoughts?), I (?:was wrong|made a mistake|meant?), scratch that",
)}\b`;

/** Lines and sentences. Unlike in prose, a sentence may well end in a number or a single letter. */
export function statementRanges(text: string): Range[] {
  return rangesBetween(
    text,
    matchRanges(text, /[\r\n]+|(?<=[.!?]\*{0,2})(?<!\b(?:Mrs?|Ms|Dr|St|Rs|vs|approx)\.) (?![a-z])|(?<=。)/g),
  );
}
