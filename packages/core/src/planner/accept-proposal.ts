import type { Range } from "../text/range";
import { acceptCount, type Count, unitAfter } from "./accept-count";
import type { ClauseFacts } from "./clause-facts";
import { type Form, type Proposal, relations, type Unit, units } from "./proposal";
import { findMeaning, type Meaning } from "./vocabulary";

/** A proposal as a verifier's options, with what of the clause it accounts for. */
export interface Accepted {
  verifier: string;
  options: Record<string, unknown>;
  meanings: Meaning[];
  count?: Count;
  /** It uses the clause's terms, or its path. */
  quotes?: boolean;
}

const lengths: readonly Unit[] = ["words", "sentences", "paragraphs", "characters"];

/** Code accepts only what the clause's own words bear out. Gives why not, as text. */
export function acceptProposal(facts: ClauseFacts, proposal: Proposal): Accepted | string {
  const { check } = proposal;
  const unit = units.find((known) => known === check);
  if (check !== "json" && check !== "file" && has(facts, "marking"))
    return "the clause is about a mark or a letter, which this would not measure";
  return unit ? acceptUnit(facts, proposal, unit) : acceptForm(facts, proposal, check as Form);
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

function acceptUnit(facts: ClauseFacts, proposal: Proposal, unit: Unit): Accepted | string {
  const count = acceptCount(facts, proposal, unit);
  if (typeof count === "string") return count;
  const { per, number } = proposal;
  const problem = doubtOf(facts, count);
  if (problem) return problem;
  if (
    (["starts", "ends", "uppercase", "lowercase"] as const).some((meaning) => has(facts, meaning)) &&
    lengths.includes(unit)
  )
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
  // It picks the list where the answer has several.
  const noun =
    unit === "items" &&
    !isOfEach &&
    /^ (\p{L}{2,40})/u.exec(facts.text.slice(count.range[1]))?.[1]?.toLowerCase();
  if (!lengths.includes(unit))
    return {
      verifier: "item-count",
      options: { ...count.bounds, unit, ...(noun && { noun }), ...(isOfEach && { each: true }) },
      meanings,
      count,
    };

  // "5 ideas de 20 palabras" may limit each or all.
  const other = facts.numbers.find(({ range }) => range[1] < count.range[0]);
  if (
    other &&
    !isOfEach &&
    !/,|\s(?:y|et|und|e|and)\s/.test(facts.text.slice(other.range[1], count.range[0]))
  )
    return "the length may be for each or for all";
  // As the rules do: nobody who asks for 500 words means exactly that.
  const isRough =
    count.isRough &&
    (proposal.relation === "about" || (number > 12 && (unit === "words" || unit === "characters")));
  const options = { unit, ...(isRough ? { about: number } : count.bounds), per: isOfEach ? per : "text" };
  return { verifier: "length", options, meanings, count };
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

function acceptForm(facts: ClauseFacts, proposal: Proposal, form: Form): Accepted | string {
  const { terms, paths } = facts;
  const count =
    form === "uses-terms" && facts.numbers.length > 0 ? acceptCount(facts, proposal, "times") : undefined;
  if (typeof count === "string") return count;
  const doubt = count && doubtOf(facts, count);
  if (doubt) return doubt;
  const ofPart: Meaning[] = ["each", "paragraphs", "sections", "lines"];
  const edge = terms.length === 1 && facts.numbers.length === 0;
  const rules: Record<Form, Rule> = {
    "uses-terms": [
      "keywords",
      { terms, ...count?.bounds },
      ["term", "use"],
      ["ban", "or", "starts", "ends", ...ofPart],
      terms.length > 0,
    ],
    "avoids-terms": [
      "keywords",
      { terms, max: 0 },
      ["term", "use", "ban"],
      ["starts", "ends", "times", ...ofPart],
      terms.length > 0,
    ],
    "starts-with": ["start-end", { starts: terms[0] }, ["starts"], ["ban", "ends", ...ofPart], edge],
    "ends-with": ["start-end", { ends: terms[0] }, ["ends"], ["ban", "starts", ...ofPart], edge],
    "no-commas": [
      "characters",
      { characters: ",，、،", max: 0 },
      ["commas", "ban"],
      ["ends", "times"],
      facts.numbers.length === 0,
    ],
    lowercase: [
      "letter-case",
      { style: "lower" },
      ["lowercase"],
      ["ban", "starts", "uppercase", "words"],
      true,
    ],
    uppercase: [
      "letter-case",
      { style: "upper" },
      ["uppercase"],
      ["ban", "starts", "lowercase", "words"],
      true,
    ],
    json: ["json", {}, ["json"], ["ban"], true],
    file: ["file", { path: paths[0] }, ["save"], ["ban"], paths.length === 1],
  };
  const [verifier, options, needs, excludes, isGiven] = rules[form];
  if (!isGiven) return "the clause does not give what this needs";
  if (!needs.every((meaning) => has(facts, meaning))) return "the clause does not ask for this";
  if (excludes.some((meaning) => has(facts, meaning, count))) return "the clause may mean something else";
  const quotes = ["keywords", "start-end", "file"].includes(verifier);
  return {
    verifier,
    options,
    count,
    quotes,
    meanings: quotes ? [...needs, "words", "sentences"] : [...needs, "use", "format"],
  };
}

/** A form's check, the words that its clause must have and must not, and whether it has the terms for it. */
type Rule = [
  verifier: string,
  options: Record<string, unknown>,
  needs: Meaning[],
  excludes: Meaning[],
  isGiven: boolean,
];
