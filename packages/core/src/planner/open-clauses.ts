import type { Plan } from "../case/plan";
import { type OpenDemand, openDemands } from "../judge/coverage";
import { materials } from "../verifiers/proposable";
import { factsOf } from "../wording/clause-facts";
import { findMeaning, type Meaning } from "../wording/vocabulary";
import type { OfferedCheck } from "./proposal";

/** What a clause gives for a check to be made of: a count needs a number, and a ban on words needs the words. */
function materialsOf(clause: string): OfferedCheck["from"][] {
  const facts = factsOf(clause);
  const has = (meaning: Meaning): boolean => findMeaning(facts.text, meaning).length > 0;
  if (has("aside") || /^\W*for [^,]+,/i.test(facts.text)) return [];
  if (question.test(facts.text)) return facts.numbers.length > 0 && has("list") ? ["numbers"] : [];
  return materials.filter((one) =>
    one === "numbers" || one === "terms" || one === "paths" ? facts[one].length > 0 : has(one),
  );
}

/** A question asks for a list, or for nothing that is measured: "¿Qué es JSON?" */
const question = /[?？]\s*$/;

export function possibleOffers(clause: string, offers: OfferedCheck[]): OfferedCheck[] {
  const [given, listsOnly] = [materialsOf(clause), question.test(factsOf(clause).text)];
  return offers.filter(({ name, from }) => given.includes(from) && (!listsOnly || name === "items"));
}

/** The open demands that are worth a planner's call. For any other, code could accept no proposal. */
export function plannableDemands(plan: Pick<Plan, "demands" | "conversation">): OpenDemand[] {
  if (plan.conversation === "agent") return [];
  return openDemands(plan).filter(({ text }) => materialsOf(text).length > 0);
}

/** The model that a run will ask about its plan. Null where it names none, or has nothing to ask. */
export function plannerDue({ plan, planner }: { plan: Plan; planner?: string }): string | null {
  return planner !== undefined && plannableDemands(plan).length > 0 ? planner : null;
}
