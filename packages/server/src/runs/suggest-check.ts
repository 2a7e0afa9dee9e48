import { overlaps, type PlannedDemand } from "@crosscheck/core/plan/plan";
import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import { cardinal, cardinalValue } from "@crosscheck/core/text/cardinal";
import { itemCount } from "@crosscheck/core/verifiers/item-count/item-count";
import { length } from "@crosscheck/core/verifiers/length/length";

/** A first guess at a demand's check. It counts only once a person has chosen it. */
export interface Suggestion {
  check: GivenCheck;
  asked: string;
}

const word = (forms: string): RegExp => new RegExp(`(?<!\\p{L})(?:${forms})(?!\\p{L})`, "iu");

const units: [unit: string, RegExp][] = [
  ["words", word("words?|palabras?|palavras?|mots?|parol[ae]|w[oö]rt(?:e|en|er|ern)?")],
  ["sentences", word("sentences?|frases?|frasi|oraci[oó]n(?:es)?|phrases|s[aä]tz(?:en?)?")],
  ["paragraphs", word("paragraph(?:e?s|e)?|párrafos?|parágrafos?|paragraf[oi]|abs[aä]tz(?:en?)?")],
  ["characters", word("characters?|car[aá]ct[eè]res?|caratteri|zeichen")],
  ["lines", word("lines?|líneas?|linhas?|lignes?|righe|zeilen?")],
];

/** The first that matches decides, so a denial stands before what it denies. */
const limits: [RegExp, (count: number) => Record<string, number>][] = [
  [
    word(
      "no (?:fewer|less) than|at least|or more|min(?:imum)?|m[ií]nimo|al menos|pelo menos|au moins|almeno|mindestens",
    ),
    (min) => ({ min }),
  ],
  [
    word(
      "no more than|no más de|at most|up to|or (?:fewer|less)|max(?:imum|imal)?|m[aá]ximo|massimo|hasta|au plus|höchstens",
    ),
    (max) => ({ max }),
  ],
  [word("(?:fewer|less) than|under|menos de|moins de|meno di|weniger als"), (count) => ({ max: count - 1 })],
  [word("more than|más de|mais de|plus de|più di|mehr als"), (count) => ({ min: count + 1 })],
];

/** Above this, a number with no unit is more often a year or a price than a count. */
const mostItems = 100;

/** Null unless the demand has exactly one number that no check has read. */
export function suggestCheck(demand: PlannedDemand, all: PlannedDemand[]): Suggestion | null {
  const { text, range, system } = demand;
  const [found, ...others] = [...text.matchAll(new RegExp(`\\b${cardinal}`, "gi"))].filter(({ index }) => {
    const at = range[0] + index;
    return !all.some(
      (other) => other.checkedBy === "code" && overlaps(other, { range: [at, at + 1], system }),
    );
  });
  if (!found || others.length > 0) return null;

  const count = cardinalValue(found[0]);
  const end = found.index + found[0].length;
  const after = text.slice(end).split(/\s+/, 3).join(" ");
  const near = text.slice(Math.max(0, found.index - 20), end + 30);
  const unit = units.find(([, pattern]) => pattern.test(after))?.[0];
  if (!unit && count > mostItems) return null;

  const bounds = limits.find(([pattern]) => pattern.test(near))?.[1](count) ?? { min: count, max: count };
  const options = unit ? { unit, ...bounds } : bounds;
  const asked = unit
    ? length.options.transform(length.describe).safeParse(options).data
    : itemCount.options.transform(itemCount.describe).safeParse(options).data;
  return asked
    ? { check: { verifier: unit ? length.id : itemCount.id, options, demand: text }, asked }
    : null;
}
