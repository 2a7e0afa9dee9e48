import type { Plan } from "../case/plan";
import { type OpenDemand, openDemands } from "../judge/coverage";
import { factsOf } from "./clause-facts";
import { type Proposal, units } from "./proposal";
import { findMeaning, type Meaning } from "./vocabulary";

/** The checks that a clause has the makings of: a count needs a number, and a ban on words needs the words. */
export function possibleChecks(clause: string): Proposal["check"][] {
  const { text, numbers, terms, paths } = factsOf(clause);
  const has = (meaning: Meaning): boolean => findMeaning(text, meaning).length > 0;
  if (has("aside") || /^\W*for [^,]+,/i.test(text)) return [];
  // A question asks for a list, or for nothing that is measured: "¿Qué es JSON?"
  if (/[?？]\s*$/.test(text)) return numbers.length > 0 && has("list") ? ["items"] : [];
  return [
    ...(numbers.length > 0 ? units : []),
    ...(terms.length > 0 ? (["uses-terms", "avoids-terms", "starts-with", "ends-with"] as const) : []),
    ...(has("commas") ? (["no-commas"] as const) : []),
    ...(["lowercase", "uppercase", "json"] as const).filter(has),
    ...(paths.length > 0 ? (["file"] as const) : []),
  ];
}

/** The open demands that are worth a planner's call. For any other, code could accept no proposal. */
export function plannableDemands(plan: Pick<Plan, "demands">): OpenDemand[] {
  return openDemands(plan).filter(({ text }) => possibleChecks(text).length > 0);
}

/** The model that a run will ask about its plan. Null where it names none, or has nothing to ask. */
export function plannerDue({ plan, planner }: { plan: Plan; planner?: string }): string | null {
  return planner !== undefined && plannableDemands(plan).length > 0 ? planner : null;
}
