import type { Range } from "../text/range";
import type { ProposedCount } from "../verifiers/proposable";
import type { ClauseFacts, ClauseNumber } from "../wording/clause-facts";
import { findMeaning, type Meaning } from "../wording/vocabulary";
import { isEnglish } from "./is-english";
import { type Proposal, relations } from "./proposal";

/** A number of the clause as a proposal reads it. */
export interface Count {
  bounds: { min?: number; max?: number };
  precision: ProposedCount["precision"];
  /** From its first number to its unit. */
  range: Range;
  /** The words that loosen it. */
  relation: Range | null;
}

type Counted = Meaning | "items";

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

/** What stands between the ends of a range: "3 a 5". */
const joint = /^ ?(?:[-–~〜]|to|or|and|[aàeyo]|et|ou|bis|und|oder|до|から|到) ?$/i;
/** "5 palabras que rimen" is no length. */
const narrowed = /^ (?:con|com|avec|mit|with|que|qui|che|that|which)\b/i;

/** Holds a proposal's number, unit and relation against the clause's words. Gives why not, as text. */
export function acceptCount(facts: ClauseFacts, proposal: Proposal, unit: Counted): Count | string {
  const tried = facts.numbers.flatMap((number, index) =>
    number.value === proposal.number ? countAt(facts, index, number, proposal.relation, unit) : [],
  );
  return (
    tried.find((found) => typeof found !== "string") ??
    tried[0] ??
    `${proposal.number} is not a number of the clause`
  );
}

function countAt(
  facts: ClauseFacts,
  index: number,
  first: ClauseNumber,
  relation: Proposal["relation"],
  unit: Counted,
): Count | string {
  const { text, numbers } = facts;
  const { value } = first;
  const [previous, next] = [numbers[index - 1], numbers[index + 1]];
  const isRange = (low: ClauseNumber, high: ClauseNumber): boolean =>
    joint.test(text.slice(low.range[1], high.range[0]));
  if (previous && isRange(previous, first)) return `${value} ends a range`;
  const last = next && isRange(first, next) ? next : first;

  const found = unitAfter(text, last);
  const rest = text.slice(last.range[1]);
  // "Día 1", "第2章", "24h", "one of them"
  const isLabel =
    text[first.range[0] - 1] === "第" ||
    !/\p{L}/u.test(rest) ||
    (!found && (value === 1 || /^[-a-z]/i.test(rest)));
  if (isLabel) return `${value} counts nothing`;
  if (found?.unit === "words" && narrowed.test(text.slice(found.range[1])))
    return "only some words are counted";

  // In a language that the vocabulary lacks, the unit and the relation are the planner's word.
  const isKnown =
    isEnglish(text) !== false ||
    (["known", "list", ...counted, ...relations] as const).some(
      (meaning) => findMeaning(text, meaning).length > 0,
    );
  const isUnit = found
    ? found.unit === unit || (found.unit === "bullets" && unit === "items")
    : unit === "items" || !isKnown;
  if (!isUnit) return `the clause's ${value} is no number of ${unit}`;
  if (!found && isKnown && !isListed(text, [first.range[0], last.range[1]]))
    return `the clause does not ask for a list of ${value}`;

  const range: Range = [first.range[0], found?.range[1] ?? last.range[1]];
  const said = relationAt(text, range, previous?.range[1] ?? 0);
  const meant = last === first ? (said?.relation ?? (isKnown ? "exactly" : relation)) : "between";
  if (meant !== relation || (relation === "between" && last.value <= value))
    return `the clause does not say ${relation} ${value}`;
  const bounds = {
    exactly: { min: value, max: value },
    "at least": { min: value },
    "at most": { max: value },
    "more than": { min: value + 1 },
    "fewer than": { max: Math.max(0, value - 1) },
    about: { min: value - Math.ceil(value / 5), max: value + Math.ceil(value / 5) },
    between: { min: value, max: last.value },
  }[relation];
  return {
    bounds,
    range,
    relation: said?.range ?? null,
    precision: relation === "about" ? "about" : relation === "exactly" && !said ? "bare" : "stated",
  };
}

/** The unit that follows a number, after a counter or one adjective at most. An adjective would narrow words. */
export function unitAfter(
  text: string,
  { range: [, end] }: ClauseNumber,
): { unit: Meaning; range: Range } | undefined {
  const follows = (unit: Meaning, gap: string): boolean =>
    /^(?:[ -]?|[つ個个]の?)$/.test(gap) ||
    (unit !== "words" && /^ (?!(?:con|per|por|par|pro|und) )[a-zà-ÿ]{3,20} $/i.test(gap));
  return counted
    .flatMap((unit) => findMeaning(text, unit).map((range) => ({ unit, range })))
    .filter(({ unit, range }) => range[0] >= end && follows(unit, text.slice(end, range[0])))
    .sort((a, b) => a.range[0] - b.range[0])[0];
}

/** "Dame 5 ideas", and not "Escribe un cuento sobre 3 cerditos". */
function isListed(text: string, [start, end]: Range): boolean {
  // In Japanese the verb follows.
  if (/^[つ個]/.test(text.slice(end)))
    return findMeaning(text, "list").some(([from]) => from > end && from < end + 12);
  const verb = findMeaning(text, "list").findLast(([, to]) => to <= start);
  const between = text.slice(verb?.[1], start);
  return (
    verb !== undefined &&
    between.length < 30 &&
    !between.includes(",") &&
    findMeaning(between, "topic").length === 0
  );
}

/** The longest wording just before the number, or else one that may follow its unit: "como máximo", "以上". */
function relationAt(
  text: string,
  [start, end]: Range,
  earliest: number,
): { relation: Proposal["relation"]; range: Range } | undefined {
  const found = relations
    .flatMap((relation) => findMeaning(text, relation).map((range) => ({ relation, range })))
    .sort((a, b) => a.range[0] - b.range[0]);
  const precedes = ({ range }: (typeof found)[number]): boolean =>
    range[0] >= earliest &&
    range[1] <= start &&
    /^ ?(?:(?:de|di|of|von) )?$/.test(text.slice(range[1], start));
  const follows = ({ relation, range }: (typeof found)[number]): boolean =>
    range[0] >= start &&
    (relation.startsWith("at ") || !/^[a-z]/i.test(text.slice(range[0]))) &&
    /^[つ個]?,? ?(?:(?:como|au|al|no) )?$/.test(text.slice(end, Math.max(end, range[0])));
  return found.find(precedes) ?? found.find(follows);
}
