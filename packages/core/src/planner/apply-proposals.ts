import { z } from "zod";
import type { Check, Plan } from "../case/plan";
import { limits } from "../limits";
import { findReplyObject } from "../models/reply-object";
import { restateFiles } from "../verifiers/restate-files";
import type { Registry } from "../verifiers/verifier";
import { factsOf, longestClause } from "../wording/clause-facts";
import { type Accepted, acceptProposal } from "./accept-proposal";
import { isCovered } from "./is-covered";
import { plannableDemands, possibleOffers } from "./open-clauses";
import type { Planning } from "./planning";
import { describeProposal, offersOf, type Proposal, proposalSchema } from "./proposal";
import { checkOf, isSameCheck, isSameSubject } from "./read-checks";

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
