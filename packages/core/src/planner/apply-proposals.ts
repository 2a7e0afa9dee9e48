import { z } from "zod";
import { limits } from "../limits";
import { findReplyObject } from "../models/reply-object";
import { isEnglish } from "../plan/is-english";
import { measuredBy } from "../plan/measured";
import { openCues } from "../plan/open-cues";
import type { Check, Plan } from "../plan/plan";
import { checkOf } from "../plan/read-checks";
import type { Range } from "../text/range";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { restateFiles } from "../verifiers/file/describe-file";
import type { Verifier } from "../verifiers/verifier";
import { type Accepted, acceptProposal, has } from "./accept-proposal";
import { type ClauseFacts, factsOf, longestClause } from "./clause-facts";
import { plannableDemands } from "./open-clauses";
import type { Planning } from "./planning";
import { describeProposal, proposalSchema } from "./proposal";
import { type Meaning, meanings } from "./vocabulary";

const listSchema = z.array(z.unknown()).max(10);

/** Adds the checks that code accepts from a planner's reply. A demand is covered once nothing of it is left. */
export function applyProposals(
  plan: Plan,
  planner: string,
  reply: string,
  verifiers: readonly Verifier[] = builtInVerifiers,
): Planning {
  const found = findReplyObject({ text: reply, stop: "finished" });
  if ("problem" in found) return { plan, planner, problem: found.problem, refused: [] };

  const checks = [...plan.checks];
  const demands = [...(plan.demands ?? [])];
  const refused: Planning["refused"] = [];
  const open = plannableDemands(plan);
  const replies = open.map((_, position) => listSchema.safeParse(found.object[position + 1]).data);
  for (const [position, { index, checkedBy: _, ...source }] of open.entries()) {
    const facts = factsOf(source.text);
    const taken: [Accepted, Check][] = [];
    for (const given of replies[position] ?? []) {
      const proposal = proposalSchema.safeParse(given).data;
      const refuse = (why: string): number =>
        refused.push({
          demand: index,
          proposed: proposal ? describeProposal(proposal) : "an unknown check",
          why,
        });
      const accepted = proposal
        ? acceptProposal(facts, proposal)
        : "it is not in the form that was asked for";
      if (typeof accepted === "string") {
        refuse(accepted);
        continue;
      }
      const verifier = verifiers.find(({ id }) => id === accepted.verifier);
      const options = verifier?.options.safeParse(accepted.options).data;
      if (!verifier || !options) refuse("its options do not fit the verifier");
      else if (checks.length >= limits.checks) refuse(`a run has at most ${limits.checks} checks`);
      else {
        const check = { ...checkOf(verifier, options, "planner", source), planner };
        taken.push([accepted, check]);
        if (!checks.some(({ asked }) => asked === check.asked)) checks.push(check);
      }
    }
    if (source.text.length <= longestClause && isCovered(facts, taken))
      demands[index] = { ...source, checkedBy: "code" };
  }

  const order = ({ verifier }: Check): number => verifiers.findIndex(({ id }) => id === verifier);
  return {
    plan: { ...plan, checks: restateFiles(checks.sort((a, b) => order(a) - order(b))), demands },
    planner,
    problem: replies.some(Boolean) ? null : "it had no list of checks for any clause",
    refused,
  };
}

/** These only go with a demand, and make none. */
const neutral: Meaning[] = [
  "list",
  "topic",
  "known",
  "amounts",
  "term",
  "save",
  "about",
  "between",
  "exactly",
  "bullets",
];

function isCovered(facts: ClauseFacts, taken: [Accepted, Check][]): boolean {
  if (taken.length === 0) return false;
  const counts = taken.map(([{ count }]) => count);
  const read = counts.flatMap((count): Range[] => (count ? [count.range] : []));
  const isUsed = ({ range }: { range: Range }): boolean =>
    read.some(([from, to]) => from <= range[0] && range[1] <= to);
  const usesQuotes = taken.some(([{ quotes }]) => quotes);
  if (!facts.numbers.every(isUsed) || (facts.terms.length + facts.paths.length > 0 && !usesQuotes))
    return false;

  if (isEnglish(facts.text)) {
    const measured = measuredBy(taken.map(([, check]) => ({ ...check, source: null })));
    const clause = { words: facts.text, written: facts.text, read, isFirst: false, namesProgram: false };
    return openCues(clause, measured, measured).length === 0;
  }
  const accounted = [...neutral, ...taken.flatMap(([accepted]) => accepted.meanings)];
  // What follows an "and" may be a demand in words that no list has.
  const rest = facts.text.slice(Math.max(0, ...read.map(([, end]) => end)));
  if (/ (?:y|et|und|e|и) (?:\S+ ){3}/i.test(rest)) return false;
  return meanings.every((meaning) => accounted.includes(meaning) || !has(facts, meaning, ...counts));
}
