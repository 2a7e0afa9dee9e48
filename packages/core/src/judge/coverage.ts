import type { Plan, PlannedDemand } from "../case/plan";
import { limits } from "../limits";
import type { Score } from "./score";

/** A demand that no check covers, with its place among the plan's demands. */
export interface OpenDemand extends PlannedDemand {
  index: number;
}

/** The demands that are put to a planner, and then to a judge. */
export function openDemands({ demands = [] }: Pick<Plan, "demands">): OpenDemand[] {
  return demands
    .flatMap((demand, index) => (demand.checkedBy === null ? { ...demand, index } : []))
    .slice(0, limits.openDemands);
}

/**
 * Each demand with what checks it. `judging` is the judge's score, true where a judge is yet to answer, and
 * false where none will.
 */
export function demandsOf(
  plan: Pick<Plan, "demands" | "useRubric">,
  judging: Score | boolean,
): PlannedDemand[] {
  const asked =
    judging === true && plan.useRubric !== false ? openDemands(plan).map(({ index }) => index) : [];
  const answered = typeof judging === "boolean" ? asked : (judging.demands ?? []).map(({ demand }) => demand);
  return (plan.demands ?? []).map((demand, index) =>
    answered.includes(index) ? { ...demand, checkedBy: "judge" } : demand,
  );
}
