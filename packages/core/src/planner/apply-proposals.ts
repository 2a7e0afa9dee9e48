import type { Planning } from "./planning";
export function applyProposals(
  spec: { plan: Planning["plan"] },
  planner: string,
  _reply: string,
  _v?: unknown,
): Planning {
  return { plan: spec.plan, planner, problem: null, refused: [] };
}
