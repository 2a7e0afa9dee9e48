import { z } from "zod";
import type { Check, Plan } from "../case/plan";
import { limits } from "../limits";
import { findReplyObject } from "../models/reply-object";
import { matchRanges } from "../text/match-ranges";
import type { Range } from "../text/range";
import { restateFiles } from "../verifiers/restate-files";
import type { Registry } from "../verifiers/verifier";
import { type ClauseFacts, factsOf, longestClause } from "../wording/clause-facts";
import { findMeaning, type Meaning, meanings } from "../wording/vocabulary";
import { type Accepted, acceptProposal, has } from "./accept-proposal";
import { isEnglish } from "./is-english";
import { measuredBy } from "./measured";
import { plannableDemands, possibleOffers } from "./open-clauses";
import { openCues } from "./open-cues";
import type { Planning } from "./planning";
import { describeProposal, offersOf, type Proposal, proposalSchema } from "./proposal";
import { checkOf, isSameCheck, isSameSubject } from "./read-checks";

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
function isCovered(facts: ClauseFacts, taken: [Accepted, Check][], verifiers: Registry): boolean {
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

const listSchema = z.array(z.unknown()).max(10);

/** Adds the checks that code accepts from a planner's reply. A demand is covered once nothing of it is left. */
export function applyProposals(plan: Plan, planner: string, reply: string, verifiers: Registry): Planning {
  const found = findReplyObject({ text: reply, stop: "finished" });
  if ("problem" in found) return { plan, planner, problem: found.problem, refused: [] };

  const checks = [...plan.checks];
  const demands = [...(plan.demands ?? [])];
  const refused: Planning["refused"] = [];
  const offers = offersOf(verifiers);
  const open = plannableDemands(plan);
  const replies = open.map((_, position) => listSchema.safeParse(found.object[position + 1]).data);
  for (const [position, { index, checkedBy: _, ...source }] of open.entries()) {
    const facts = factsOf(source.text);
    const possible = possibleOffers(source.text, offers);
    const taken: [Accepted, Check][] = [];
    const take = (proposal: Proposal): string | null => {
      const offer = possible.find(({ name }) => name === proposal.check);
      if (!offer) return "the clause does not give what this needs";
      const accepted = acceptProposal(facts, proposal, offer);
      if (typeof accepted === "string") return accepted;
      const { verifier } = offer;
      const options = verifier.options.safeParse(accepted.options).data;
      if (!options) return "its options do not fit the verifier";
      if (plan.replaced?.includes(verifier.id)) return `the case sets the ${verifier.id} check itself`;
      if (checks.length >= limits.checks) return `a run has at most ${limits.checks} checks`;
      const check = { ...checkOf(verifier, options, "planner", source), planner };
      const isNew = !checks.some((other) => isSameCheck(other, check));
      if (isNew && source.system && checks.some((own) => !own.source?.system && isSameSubject(own, check)))
        return "the task asks otherwise";
      taken.push([accepted, check]);
      if (isNew) checks.push(check);
      return null;
    };
    for (const given of replies[position] ?? []) {
      const read = proposalSchema.safeParse(given).data;
      const proposal = offers.some(({ name }) => name === read?.check) ? read : undefined;
      const why = proposal ? take(proposal) : "it is not in the form that was asked for";
      if (why)
        refused.push({
          demand: index,
          proposed: proposal ? describeProposal(proposal) : "an unknown check",
          why,
        });
    }
    if (source.text.length <= longestClause && isCovered(facts, taken, verifiers))
      demands[index] = { ...source, checkedBy: "code" };
  }

  const order = ({ verifier }: Check): number => verifiers.findIndex(({ id }) => id === verifier);
  return {
    plan: {
      ...plan,
      checks: restateFiles(
        checks.sort((a, b) => order(a) - order(b)),
        verifiers,
      ),
      demands,
    },
    planner,
    problem: replies.some(Boolean) ? null : "it had no list of checks for any clause",
    refused,
  };
}
