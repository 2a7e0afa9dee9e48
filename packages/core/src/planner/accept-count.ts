import type { Range } from "../text/range";
import type { ClauseFacts, ClauseNumber } from "./clause-facts";
import { type Proposal, relations } from "./proposal";
import { findMeaning, type Meaning } from "./vocabulary";

/** A number of the clause as a proposal reads it. */
export interface Count {
  bounds: { min?: number; max?: number };
  /** No word says that it is exact. */
  isRough: boolean;
  /** From its first number to its unit. */
  range: Range;
  /** The words that loosen it. */
  relation: Range | null;
}

const counted = [
  "words",
  "sentences",
  "paragraphs",
  "characters",
  "lines",
  "stanzas",
  "sections",
  "bullets",
  "times",
  "amounts",
] as const;

/** Holds a proposal's number, unit and relation against the clause's words. Gives why not, as text. */
export function acceptCount(
  facts: ClauseFacts,
  { number, relation }: Proposal,
  unit: Meaning | "items",
): Count | string {
  const problems = facts.numbers.flatMap((first, index) => {
    if (first.value !== number) return [];
    const next = facts.numbers[index + 1];
    const isRange = next && next.range[0] - first.range[1] <= 5 && !unitAfter(facts, first);
    const last = isRange ? next : first;
    const previous = facts.numbers[index - 1];
    if (previous && first.range[0] - previous.range[1] <= 5 && !unitAfter(facts, previous))
      return `${number} ends a range`;

    const found = unitAfter(facts, last);
    const isKnown = (["known", "list", ...counted] as const).some(
      (meaning) => findMeaning(facts.text, meaning).length > 0,
    );
    const isUnit = found
      ? found.unit === unit || (found.unit === "bullets" && unit === "items")
      : unit === "items" || !isKnown;
    if (!isUnit) return `the clause's ${number} is no number of ${unit}`;
    if (!found && isKnown && !isListed(facts, first))
      return `the clause does not ask for a list of ${number}`;

    const range: Range = [first.range[0], found?.range[1] ?? last.range[1]];
    const said = relationAt(facts, range, previous?.range[1] ?? 0);
    const meant = isRange ? "between" : (said?.relation ?? (isKnown ? "exactly" : relation));
    if (meant !== relation || (relation === "between" && last.value <= number))
      return `the clause does not say ${relation} ${number}`;
    const bounds = {
      exactly: { min: number, max: number },
      "at least": { min: number },
      "at most": { max: number },
      "more than": { min: number + 1 },
      "fewer than": { max: Math.max(0, number - 1) },
      about: { min: number - Math.ceil(number / 5), max: number + Math.ceil(number / 5) },
      between: { min: number, max: last.value },
    }[relation];
    return {
      bounds,
      range,
      relation: said?.range ?? null,
      isRough: relation === "about" || (relation === "exactly" && !said),
    };
  });
  return (
    problems.find((found) => typeof found !== "string") ??
    problems[0] ??
    `${number} is not a number of the clause`
  );
}

/** The unit that follows a number, after one word or a counter at most. */
function unitAfter(
  { text }: ClauseFacts,
  { range: [, end] }: ClauseNumber,
): { unit: Meaning; range: Range } | undefined {
  const found = counted.flatMap((unit) =>
    findMeaning(text, unit).flatMap((range) =>
      range[0] >= end &&
      /^[ -]?(?:(?!(?:de|di|of|en|in|con|y|et) )[a-zà-ÿ]+ |[つ個个]の?)?$/i.test(text.slice(end, range[0]))
        ? { unit, range }
        : [],
    ),
  );
  return found.sort((a, b) => a.range[0] - b.range[0])[0];
}

/** "Dame 5 ideas", and not "Escribe un cuento sobre 3 cerditos". */
function isListed({ text }: ClauseFacts, { range: [start, end] }: ClauseNumber): boolean {
  // In Japanese the verb follows.
  if (/^[つ個]/.test(text.slice(end))) return findMeaning(text, "list").some(([from]) => from > end);
  const verb = findMeaning(text, "list").findLast(([, to]) => to <= start);
  const between = text.slice(verb?.[1], start);
  return verb !== undefined && between.length < 30 && findMeaning(between, "topic").length === 0;
}

/** The longest wording just before the number, or else just after its unit. */
function relationAt(
  { text }: ClauseFacts,
  [start, end]: Range,
  earliest: number,
): { relation: Proposal["relation"]; range: Range } | undefined {
  const found = relations.flatMap((relation) =>
    findMeaning(text, relation).map((range) => ({ relation, range })),
  );
  const longest = (near: typeof found): (typeof found)[number] | undefined =>
    near.sort((a, b) => a.range[0] - b.range[0])[0];
  return (
    longest(
      found.filter(
        ({ range }) =>
          range[0] >= earliest &&
          range[1] <= start &&
          /^ ?(?:(?:de|di|of|von) )?$/.test(text.slice(range[1], start)),
      ),
    ) ??
    longest(
      found.filter(
        ({ range }) =>
          range[0] >= start &&
          /^[つ個]?,? ?(?:(?:como|au|al|no) )?$/.test(text.slice(end, Math.max(end, range[0]))),
      ),
    )
  );
}
