import { cardinalForms, cardinalValue } from "../text/cardinal";
import { anyOf } from "../text/pattern";

const adverbs = new Map([
  ["zero", 0],
  ["once", 1],
  ["single", 1],
  ["twice", 2],
  ["thrice", 3],
]);

/** A cardinal, or a form that only a limit takes: "2k", "twice", "a single". */
export const number: string = anyOf(
  String.raw`\d{1,3}k`,
  anyOf(...cardinalForms),
  "zero|(?:a )?single|once|twice|thrice",
);

export function parseNumber(text: string): number {
  if (/\dk$/i.test(text)) return Number.parseInt(text, 10) * 1000;
  return adverbs.get(text.toLowerCase().replace(/^a\s+/, "")) ?? cardinalValue(text);
}

/** "5", "five (5)", "3 to 5", "50 ± 5" */
export const amountPattern = (numeral: string): string =>
  [
    String.raw`(?<low>${numeral})(?: \((?:\d{1,3}|[a-z]{3,9})\))?`,
    String.raw`(?:(?<joint>\s?[-–—~]\s?| (?:to|or|and) |(?<=between \S{1,12}) [a-z]{3,12} and |\s?(?:±|\+/-)\s?)(?<high>${numeral}))?`,
  ].join("");
