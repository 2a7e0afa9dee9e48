import { z } from "zod";
import type { Check, Plan } from "../case/plan";
import { limits } from "../limits";
import { findReplyObject } from "../models/reply-object";
import { restateFiles } from "../verifiers/file/describe-file";
import type { Registry } from "../verifiers/verifier";
import { type Accepted, acceptProposal } from "./accept-proposal";
import { factsOf, longestClause } from "./clause-facts";
import { isCovered } from "./is-covered";
import { plannableDemands, possibleChecks } from "./open-clauses";
import type { Planning } from "./planning";
import { describeProposal, type Proposal, proposalSchema } from "./proposal";
import { checkOf, isSameCheck, isSameSubject } from "./read-checks";

const listSchema = z.array(z.unknown()).max(10);

/** Adds the checks that code accepts from a planner's reply. A demand is covered once nothing of it is left. */
export function applyProposals(plan: Plan, planner: string, reply: string, verifiers: Registry): Planning {
  const found = findReplyObject({ text: reply, stop: "finished" });
  if ("problem" in found) return { plan, planner, problem: found.problem, refused: [] };

  const checks = [...plan.checks];
  const demands = [...(plan.demands ?? [])];
  const refused: Planning["refused"] = [];
  const open = plannableDemands(plan);
  const replies = open.map((_, position) => listSchema.safeParse(found.object[position + 1]).data);
  for (const [position, { index, checkedBy: _, ...source }] of open.entries()) {
    const facts = factsOf(source.text);
    const possible = possibleChecks(source.text);
    const taken: [Accepted, Check][] = [];
    const take = (proposal: Proposal): string | null => {
      const accepted = possible.includes(proposal.check)
        ? acceptProposal(facts, proposal)
        : "the clause does not give what this needs";
      if (typeof accepted === "string") return accepted;
      const verifier = verifiers.find(({ id }) => id === accepted.verifier);
      const options = verifier?.options.safeParse(accepted.options).data;
      if (!verifier || !options) return "its options do not fit the verifier";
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
      const proposal = proposalSchema.safeParse(given).data;
      const why = proposal ? take(proposal) : "it is not in the form that was asked for";
      if (why)
        refused.push({
          demand: index,
          proposed: proposal ? describeProposal(proposal) : "an unknown check",
          why,
        });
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
