import { excerpt } from "../../text/format";
import { oneOf, phrase } from "../../text/word-list";
import { type Comparison, standsAlone } from "./comparison";
import { finalNumbers } from "./final-numbers";
import { type FoundNumber, findNumbers } from "./find-numbers";

function valuesOf({ value, percent }: FoundNumber, other: FoundNumber): number[] {
  return percent && !other.percent ? [value, value / 100] : [value];
}

function isWithin(a: FoundNumber, b: FoundNumber, tolerance: number): boolean {
  // Binary fractions leave 0.1 + 0.2 a hair from 0.3.
  const slack = (value: number): number => tolerance + Math.abs(value) * 1e-15 * 4;
  return valuesOf(a, b).some((x) => valuesOf(b, a).some((y) => Math.abs(x - y) <= slack(x)));
}

/** "More than 4" is not 4. */
const bounds = phrase`(?:^\W{0,4}|\b(?:is|are|was|were|be) |'s )(?:${oneOf("more, less, fewer, greater, higher, lower")} than|${oneOf("over, under, above, below")}|[<>]) ?[*$]{0,3}$`;

const joiningWords = /^(?:in|is|of|to|and|or|for|at|on|as|per|each|left|total|more|because|)$/;

/** Null where the two may be one quantity: in another unit, rounded, or with the other meaning of a point. */
function agreement(given: FoundNumber, wanted: FoundNumber, tolerance: number | undefined): boolean | null {
  const [own, other] = [given.unit.replace(/s$/, ""), wanted.unit.replace(/s$/, "")];
  const isOtherUnit = other !== "" && !joiningWords.test(given.unit) && own !== other;
  if (isOtherUnit) return null;
  if (isWithin(given, wanted, tolerance ?? 0)) return true;
  if (given.otherwise && isWithin({ ...given, value: given.otherwise }, wanted, tolerance ?? 0))
    return /^(?:€|eur)/.test(given.unit) || null;
  if (wanted.otherwise && isWithin(given, { ...wanted, value: wanted.otherwise }, 0) && wanted.decimals > 0)
    return null;
  const places = Math.min(...[given, wanted].map(({ decimals }) => decimals || Number.POSITIVE_INFINITY));
  const isRounded =
    given.decimals !== wanted.decimals && !Number.isInteger(wanted.value) && !Number.isInteger(given.value);
  return tolerance === undefined && isRounded && isWithin(given, wanted, 0.5 * 10 ** -places) ? null : false;
}

export function compareNumber(reference: string, text: string, task: string, tolerance?: number): Comparison {
  const wanted =
    findNumbers(reference).length === 1 ? findNumbers(reference)[0] : finalNumbers(reference, "").numbers[0];
  if (!wanted) return { agrees: null, measured: "an answer to a reference that holds no number" };
  const { numbers, hedges, earlier } = finalNumbers(text, task);
  const [first] = numbers;
  // Number words are known in English alone.
  if (!first)
    return {
      agrees: /^\s*$|\b(?:I|the|is|not|of|no|to)\b/i.test(text) ? false : null,
      measured: "no number",
    };

  const written = ({ range }: FoundNumber): string => excerpt(text.slice(...range), 40);
  const results = numbers.map((number) => agreement(number, wanted, tolerance));
  if (numbers.every((number) => isWithin(number, first, 0))) {
    const [agrees = null] = results.includes(true) ? [true] : results;
    const saidEarlier = earlier.some((number) => agreement(number, wanted, tolerance));
    const isBound = agrees && bounds.test(text.slice(Math.max(0, first.range[0] - 30), first.range[0]));
    // The task may itself ask for a bound.
    const isUnclear =
      (agrees === false && saidEarlier) ||
      (isBound && !/\b(?:than|least|most|minimum|maximum)\b/i.test(task));
    return {
      agrees: isUnclear ? null : agrees,
      given: `${first.value}`,
      measured: written(first),
      range: first.range,
      alone: standsAlone(text, first.range),
    };
  }
  // "120 minutes or 2 hours" is one answer.
  const isGuess =
    hedges && (new Set(numbers.map(({ unit }) => unit)).size === 1 || /^(?:or|and|to|)$/.test(first.unit));
  return {
    agrees: isGuess || results.every((result) => result === false) ? false : null,
    measured: numbers
      .slice(0, 4)
      .map(written)
      .join(hedges ? " or " : ", "),
    range: [first.range[0], numbers.at(-1)?.range[1] ?? first.range[1]],
  };
}
