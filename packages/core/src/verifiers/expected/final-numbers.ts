import { matchRanges } from "../../text/match-ranges";
import type { Range } from "../../text/range";
import { oneOf, phrase } from "../../text/word-list";
import { type FoundNumber, findNumbers } from "./find-numbers";
import { corrects, statementRanges } from "./statements";

/** What an answer gives as its result. With several, it either `hedges` or code cannot tell which is meant. */
export interface FinalNumbers {
  numbers: FoundNumber[];
  hedges: boolean;
  /** What it said before a last sentence that may be no more than a remark. */
  earlier: FoundNumber[];
}

/** "The answer is", "A:", "#### 72", "\boxed{72}" */
const announces =
  /\\boxed\{|^#### ?(?=\W{0,3}\d[^\n]{0,20}$)|^A:|\b(?:answer|final result)\b[*" ]{0,3}(?:to [^\n:.]{1,40})?(?:is\b|would be\b|[:=]|$)/gim;
/** All that follows one of these tests the result. */
const checks = phrase`^\W{0,6}(?:let'?s |let me |to |we can |quick |sanity )?(?:double[- ])?${oneOf("check(?:ing)?, verif(?:y|ying|ication), confirm, proof")}\b`;
const remarks = phrase`^\W{0,6}${oneOf("note, let me know, (?:I )?hope, feel free, if you, for (?:reference|comparison), by the way, confidence, p\\.?s, source")}\b`;
const mayRemark = phrase`^\W{0,6}${oneOf("I \\w+ed, that, this, which, because, since, it, each, the (?:other|remaining|rest)")}\b`;
const explains = phrase`^\W{0,6}${oneOf("here(?:'s| is) (?:how|why), explanation, reasoning, (?:this|that)(?:'s| is) because, because")}\b`;
/** Where a sentence turns from its result to the reasons for it. */
const reasons = phrase`\b${oneOf("because, since, as there, given that, which is \\S+ (?:more|less|fewer)")}\b`;
/** "after 3 days", "out of the original 10" */
const setting = phrase`\b${oneOf("after, for, in, within, out of, per, on, at, with, than, from, over, among, all, each, every, by, step, day, week")} (?:the |all |those |these |her |his |their )?(?:original |first |last |initial )?$`;
const measuresFrom = phrase`, (?:\w+ )?\d+ \w+ ${oneOf("after, before, later, earlier")}\b`;
/** "15% of 200 is 30" */
const concludes = phrase`\b${oneOf("is, equals, gives, makes, comes to")} $`;
/** "World War 2", "on September 2" */
const names = /\S \p{Lu}\p{Ll}+ $/u;
const denies = phrase`(?:\bnot|n't(?: be)?|instead of|rather than) [*$]{0,3}$`;
const joinsGuesses = phrase`^[*$]{0,3}(?: ?[a-z%]{1,20})?,? ?(?:\(?\bor|\(?\b(?:or )?(?:maybe|perhaps|possibly))(?: \w+){0,3} [*$]{0,3}$|^ ?[-–] ?$|^ to $`;

/** Keeps every offset. */
function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) => " ".repeat(match.length));
}

/** The result that one statement gives, which stands at `range`. */
function resultIn(text: string, [start, end]: Range, asked: Set<number>): Omit<FinalNumbers, "earlier"> {
  const whole = text.slice(start, end);
  const lead = ({ range }: FoundNumber): string => whole.slice(Math.max(0, range[0] - 40), range[0]);
  let numbers = findNumbers(whole)
    .slice(-100)
    .filter((number) => !denies.test(lead(number)));
  const narrow = (keep: (number: FoundNumber) => boolean): void => {
    if (numbers.some(keep)) numbers = numbers.filter(keep);
  };
  const placed = (hedges: boolean): Omit<FinalNumbers, "earlier"> => ({
    numbers: numbers.map((number) => ({
      ...number,
      range: [start + number.range[0], start + number.range[1]],
    })),
    hedges,
  });

  narrow(({ inWords }) => !inWords);
  const reason = whole.slice(1).search(reasons);
  narrow(({ range }) => reason < 0 || range[0] < reason);
  const outside = blank(whole, /\((?!or\b)[^()]{0,200}\)/g);
  narrow(({ range }) => outside[range[0]] !== " ");
  const equals = Math.max(
    ...["=", "≈", "\\approx"].map((sign) => outside.lastIndexOf(sign, numbers.at(-1)?.range[0])),
  );
  // "72 = 8 × 9" has its result on the left.
  const isReversed =
    equals >= 0 &&
    /\d ?[-+×*/÷] ?\$?\d/.test(outside.slice(equals)) &&
    numbers.filter(({ range }) => range[0] > equals).length > 1;
  narrow(({ range }) => range[0] > equals !== isReversed);

  const guess = numbers.findIndex((number, index) => {
    const next = numbers[index + 1];
    if (!next || next.value === number.value) return false;
    const gap = whole.slice(number.range[1], next.range[0]);
    if (/\bbetween $/i.test(lead(number))) return / and $/.test(gap);
    if (gap === ", ") return !/\p{L}/u.test(whole);
    return joinsGuesses.test(gap) && !/\bfrom $/i.test(lead(number));
  });
  if (guess >= 0) {
    numbers = numbers.slice(guess, guess + 2);
    return placed(true);
  }
  const bold = matchRanges(whole, /\*\*[^*\n]{1,60}\*\*/g);
  narrow(({ range }) => bold.some(([from, to]) => from < range[0] && range[0] < to));
  const turn = whole.search(/, but (?!only\b)/);
  narrow(({ range }) => range[0] > turn);
  const last = numbers.at(-1);
  if (last && !/ and /.test(whole) && concludes.test(lead(last))) numbers = [last];
  // "28 years after it was built" dates another event.
  const aside = whole.search(measuresFrom);
  narrow(({ range }) => aside < 0 || range[0] < aside);
  narrow((number) => !names.test(lead(number)));
  narrow((number) => !setting.test(lead(number)));
  narrow(({ value }) => !asked.has(value));
  return placed(false);
}

/** A long answer's result is at one of its ends. */
const mostRead = 20_000;

export function finalNumbers(answer: string, task: string): FinalNumbers {
  const asked = new Set(findNumbers(task.slice(-mostRead)).map(({ value }) => value));
  const from = Math.max(0, answer.length - mostRead);
  // A calculator's notes, the numbers of a list's lines and references to sources are no results.
  const noise =
    /<<[^<>\n]{0,200}>>|^[ #*]{0,6}(?:step )?\d{1,2}[.):](?=\** +\S)|\[\^?\d{1,2}\](?=[.\s]|$)(?<=\S.{3,5})/gim;
  const text = " ".repeat(from) + blank(answer.slice(from), noise);
  const read = (range: Range): Omit<FinalNumbers, "earlier"> => resultIn(text, range, asked);
  const words = (range: Range): string => text.slice(...range);

  const all = statementRanges(text);
  const corrected = all.findLastIndex((range) => corrects.test(words(range)));
  const hasNumber = (range: Range): boolean => findNumbers(words(range)).length > 0;
  const standing = all.slice(corrected).some(hasNumber) && corrected > 0 ? all.slice(corrected) : all;

  for (const [start, end] of matchRanges(text, announces).slice(-20).reverse()) {
    if (start < (standing[0]?.[0] ?? 0)) break;
    const isBoxed = text[start] === "\\";
    const rest = isBoxed
      ? [
          [
            end,
            end + (/^(?:[^{}]|\{[^{}]{0,60}\}){0,200}/.exec(text.slice(end, end + 400))?.[0].length ?? 0),
          ] as Range,
        ]
      : standing.filter((range) => range[1] > end).map((range): Range => [Math.max(range[0], end), range[1]]);
    const range = rest.find((range) => /[\p{L}\p{N}]/u.test(words(range)));
    const own = standing.find(([first, last]) => first <= start && start < last);
    const result =
      own && isBoxed && /\} ?\$? or /.test(words(own))
        ? { ...read(own), hedges: true }
        : range && read(range);
    if (result?.numbers.length) return { ...result, earlier: [] };
  }

  const check = standing.findIndex(
    (range, index) => checks.test(words(range)) && standing.slice(0, index).some(hasNumber),
  );
  const results = standing
    .slice(0, check < 0 ? undefined : check)
    .filter((range) => !remarks.test(words(range)))
    .map((range) => ({ range, ...read(range) }))
    .filter(({ numbers }) => numbers.length > 0);
  const inDigits = results.filter(({ numbers }) =>
    numbers.some(({ inWords, value }) => !inWords || value > 1),
  );
  const [first, last] = [inDigits[0], inDigits.at(-1) ?? results.at(-1)];
  if (!last) return { numbers: [], hedges: false, earlier: [] };
  if (first && first.range === standing[0] && first.numbers.length === 1) {
    const isBare = words(first.range).split(" ").length <= 2;
    const next = standing[1] ? words(standing[1]) : "";
    if (explains.test(next) || (isBare && /\p{L}{2}|=/u.test(next) && !words(first.range).includes("=")))
      return { ...first, earlier: last.numbers };
  }
  return { ...last, earlier: mayRemark.test(words(last.range)) ? (inDigits.at(-2)?.numbers ?? []) : [] };
}
