import { overlaps, type PlannedDemand } from "../case/plan";
import { acceptProposal } from "../planner/accept-proposal";
import { factsOf } from "../planner/clause-facts";
import { relations, scopes, units } from "../planner/proposal";
import type { GivenCheck } from "../suites/fill-check";
import type { Registry } from "../verifiers/verifier";

/** A first guess at a demand's check. It counts only once a person has chosen it. */
export interface Suggestion {
  check: GivenCheck;
  asked: string;
}

/** The first count that code would accept from a planner, where the demand has one number that no check has read. */
export function suggestCheck(
  { text, range, system }: PlannedDemand,
  all: PlannedDemand[],
  verifiers: Registry,
): Suggestion | null {
  const facts = factsOf(text);
  const [found, ...others] = facts.numbers.filter(({ range: [start, end] }) => {
    const place = { range: [range[0] + start, range[0] + end] as [number, number], system };
    return !all.some((other) => other.checkedBy === "code" && overlaps(other, place));
  });
  if (!found || others.length > 0) return null;

  const proposals = units.flatMap((check) =>
    relations.flatMap((relation) => scopes.map((per) => ({ check, relation, per, number: found.value }))),
  );
  for (const proposal of proposals) {
    const accepted = acceptProposal(facts, proposal);
    if (typeof accepted === "string") continue;
    const verifier = verifiers.find(({ id }) => id === accepted.verifier);
    const asked = verifier?.options.transform(verifier.describe).safeParse(accepted.options).data;
    if (asked)
      return { check: { verifier: accepted.verifier, options: accepted.options, demand: text }, asked };
  }
  return null;
}
