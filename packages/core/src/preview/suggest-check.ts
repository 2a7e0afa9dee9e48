import { overlaps, type PlannedDemand } from "../case/plan";
import { acceptProposal } from "../planner/accept-proposal";
import { offersOf, relations, scopes } from "../planner/proposal";
import type { GivenCheck } from "../suites/fill-check";
import type { Registry } from "../verifiers/verifier";
import { factsOf } from "../wording/clause-facts";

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

  const readings = relations.flatMap((relation) =>
    scopes.map((per) => ({ relation, per, number: found.value })),
  );
  for (const offer of offersOf(verifiers).filter(({ from }) => from === "numbers")) {
    const { verifier, name } = offer;
    for (const reading of readings) {
      const accepted = acceptProposal(facts, { ...reading, check: name }, offer);
      if (typeof accepted === "string") continue;
      const options = verifier.options.safeParse(accepted.options).data;
      if (options)
        return {
          check: { verifier: verifier.id, options: accepted.options, demand: text },
          asked: verifier.describe(options),
        };
    }
  }
  return null;
}
