import type { Check } from "../case/plan";
import { matchRanges } from "../text/match-ranges";
import type { Range } from "../text/range";
import type { Registry } from "../verifiers/verifier";
import type { ClauseFacts } from "../wording/clause-facts";
import { findMeaning, type Meaning, meanings } from "../wording/vocabulary";
import { type Accepted, has } from "./accept-proposal";
import { isEnglish } from "./is-english";
import { measuredBy } from "./measured";
import { openCues } from "./open-cues";

/** A noun with its adjective, and then at most its topic or a place: "consejos breves para dormir mejor", "en tu respuesta". */
const plainEnding =
  /^\]?(?: (?!(?:con|com|mit|avec|als|como|comme|que|qui)\b)\p{L}+){0,2}(?: (?:para|sobre|pour|sur|für|über|per|для|о)(?: [\p{L}'’]+){1,5}| (?:de|du|des|di|en|in|dans|em)(?: [\p{L}'’]+){1,2})?[ ?]*$/iu;

/** These only go with a demand, and make none. */
const neutral: Meaning[] = [
  "list",
  "topic",
  "known",
  "amounts",
  "term",
  "save",
  "or",
  "about",
  "between",
  "exactly",
  "bullets",
];

/** Whether the checks that were accepted for a clause leave nothing of it. */
export function isCovered(facts: ClauseFacts, taken: [Accepted, Check][], verifiers: Registry): boolean {
  if (taken.length === 0) return false;
  const counts = taken.map(([{ count }]) => count);
  const read = counts.flatMap((count): Range[] => (count ? [count.range] : []));
  const isUsed = ({ range }: { range: Range }): boolean =>
    read.some(([from, to]) => from <= range[0] && range[1] <= to);
  const usesQuotes = taken.some(([{ quotes }]) => quotes);
  if (!facts.numbers.every(isUsed) || (facts.terms.length + facts.paths.length > 0 && !usesQuotes))
    return false;

  if (isEnglish(facts.text)) {
    const measured = measuredBy(
      taken.map(([, check]) => ({ ...check, source: null })),
      verifiers,
    );
    const clause = { words: facts.text, written: facts.text, read, isFirst: false, namesProgram: false };
    return openCues(clause, measured, measured).length === 0;
  }
  const accounted = [...neutral, ...taken.flatMap(([accepted]) => accepted.meanings)];
  // The words before, between and after what was read may hold a demand that no list knows.
  const marks = [
    ...read,
    ...matchRanges(facts.text, / {3,}/g),
    ...counts.flatMap((count) => (count?.relation ? [count.relation] : [])),
  ];
  if (marks.length === 0)
    marks.push(...taken.flatMap(([{ meanings: own }]) => findMeaning(facts.text, own[0] ?? "known")));
  const before = facts.text.slice(0, Math.min(...marks.map(([start]) => start)));
  const after = facts.text.slice(Math.max(...marks.map(([, end]) => end)));
  const isUnspaced = /[\p{sc=Han}\p{sc=Hiragana}]/u.test(facts.text);
  if (
    isUnspaced
      ? before.length + after.length > 30
      : before.split(" ").length > 10 || !plainEnding.test(after.replace(/^(?=\p{L})/u, " "))
  )
    return false;
  return meanings.every((meaning) => accounted.includes(meaning) || !has(facts, meaning, ...counts));
}
