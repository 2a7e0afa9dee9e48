import type { PlannedDemand, TaskType } from "@crosscheck/core/case/plan";

export const taskTypes: Record<TaskType, string> = {
  enumerated: "Enumerated",
  "best-practices": "Best practices",
  research: "Research",
  general: "General",
};

/** Each has a sign in glyphs.css and a mark in demands.css. */
export const coverages = {
  code: "Checked by code",
  judge: "Left to the judge",
  waived: "Waived",
  unchecked: "Unchecked",
};

export type Coverage = keyof typeof coverages;

export function coverageOf({ checkedBy }: Pick<PlannedDemand, "checkedBy">): Coverage {
  return checkedBy ?? "unchecked";
}
