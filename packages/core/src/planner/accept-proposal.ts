import type { Range } from "../text/range";
import type { Proposable, ProposableCount, ProposableForm } from "../verifiers/proposable";
import type { ClauseFacts } from "../wording/clause-facts";
import { findMeaning, type Meaning } from "../wording/vocabulary";
import { acceptCount, type Count, unitAfter } from "./accept-count";
import { type Proposal, relations } from "./proposal";

/** A proposal as a verifier's options, with what of the clause it accounts for. */
export interface Accepted {
  options: Record<string, unknown>;
  meanings: Meaning[];
  count?: Count;
  /** It uses the clause's terms, or its path. */
  quotes?: boolean;
}

/** Code accepts only what the clause's own words bear out. Gives why not, as text. */
export function acceptProposal(facts: ClauseFacts, proposal: Proposal, offer: Proposable): Accepted | string {
  if (!("besideMarks" in offer && offer.besideMarks) && has(facts, "marking"))
    return "the clause is about a mark or a letter, which this would not measure";
  return offer.from === "numbers" ? acceptUnit(facts, proposal, offer) : acceptForm(facts, proposal, offer);
}

/** Whether the clause has a word of this meaning outside the count: "no más de" is no ban. */
export function has(facts: ClauseFacts, meaning: Meaning, ...counts: (Count | undefined)[]): boolean {
  const taken = counts.flatMap((count): Range[] =>
    count ? [count.range, count.relation ?? count.range] : [],
  );
  return findMeaning(facts.text, meaning).some(
    ([start, end]) => !taken.some(([from, to]) => from <= start && end <= to),
  );
}

function acceptUnit(facts: ClauseFacts, proposal: Proposal, offer: ProposableCount): Accepted | string {
  const count = acceptCount(facts, proposal, offer.name);
  if (typeof count === "string") return count;
  const { per, number } = proposal;
  const problem = doubtOf(facts, count);
  if (problem) return problem;
  if (offer.excludes?.some((meaning) => has(facts, meaning)))
    return "the count may be of a part of the answer";

  const isOfEach = isEachOf(facts, count);
  if (isOfEach !== (per !== "answer"))
    return `the count is ${isOfEach ? "for each of several things" : "for the whole answer"}`;
  const named = (["paragraph", "sentence", "line"] as const).find((scope) => has(facts, `${scope}s`, count));
  if (isOfEach && per !== (named ?? "item")) return `the count is not for each ${per}`;
  const isUnit = ([, end]: Range): boolean =>
    facts.numbers.some((other) => unitAfter(facts.text, other)?.range[1] === end);
  if (!isOfEach && named && !findMeaning(facts.text, `${named}s`).every(isUnit))
    return `the count may be of one ${named}`;
  const meanings: Meaning[] = isOfEach ? ["each", ...(named ? [`${named}s` as const] : [])] : [];
  if (!has({ ...facts, text: facts.text.slice(count.range[1]) }, "use")) meanings.push("use");
  const other = facts.numbers.find(({ range }) => range[1] < count.range[0]);
  const options = offer.options({
    bounds: count.bounds,
    number,
    precision: count.precision,
    per: per === "answer" ? null : per,
    noun: /^ (\p{L}{2,40})/u.exec(facts.text.slice(count.range[1]))?.[1]?.toLowerCase(),
    mayBeForEach:
      other !== undefined &&
      !isOfEach &&
      !/,|\s(?:y|et|und|e|and)\s/.test(facts.text.slice(other.range[1], count.range[0])),
  });
  return typeof options === "string" ? options : { options, meanings, count };
}

/** A denial, or a limit that stands apart from its number, may turn the count around. */
function doubtOf(facts: ClauseFacts, count: Count): string | null {
  const before = { ...facts, text: facts.text.slice(0, count.range[0]) };
  const isDenied =
    has(before, "ban", count) || (/[\p{sc=Hiragana}]/u.test(facts.text) && has(facts, "ban", count));
  if (isDenied) return "the clause denies something, which may be this count";
  const isLoose =
    count.relation === null &&
    facts.numbers.length === 1 &&
    relations.some((word) => word !== "about" && word !== "between" && has(facts, word));
  return isLoose ? "the clause has a limit that this leaves out" : null;
}

/** An "each" belongs to the number after it, or else to the last: "3 consejos de 10 palabras cada uno". */
function isEachOf(facts: ClauseFacts, count: Count): boolean {
  return findMeaning(facts.text, "each").some(([start]) => {
    const { numbers } = facts;
    // After a comma it begins another demand, unless it ends the clause.
    const isApart = /[,、]/.test(facts.text.slice(count.range[1], start)) && facts.text.length - start > 12;
    const owner = numbers.find(({ range }) => range[0] > start) ?? (isApart ? undefined : numbers.at(-1));
    return owner !== undefined && count.range[0] <= owner.range[0] && owner.range[1] <= count.range[1];
  });
}

function acceptForm(facts: ClauseFacts, proposal: Proposal, form: ProposableForm): Accepted | string {
  const { needs, excludes, from } = form;
  const count = form.counted && facts.numbers.length > 0 ? acceptCount(facts, proposal, "times") : undefined;
  if (typeof count === "string") return count;
  const doubt = count && doubtOf(facts, count);
  if (doubt) return doubt;
  const options = form.options(facts, count?.bounds);
  if (!options) return "the clause does not give what this needs";
  if (!needs.every((meaning) => has(facts, meaning))) return "the clause does not ask for this";
  if (excludes.some((meaning) => has(facts, meaning, count))) return "the clause may mean something else";
  const quotes = from === "terms" || from === "paths";
  return {
    options,
    count,
    quotes,
    meanings: quotes ? [...needs, "words", "sentences"] : [...needs, "use", "format"],
  };
}
