import type { ReactNode } from "react";
import { SelectField } from "@/ui/field";
import { ModelOptions } from "./model-options";
import type { JudgingState } from "./use-judging";

export function PlannerField({ judging }: { judging: JudgingState }): ReactNode {
  return (
    <SelectField
      label="Planner"
      hint="Proposes checks for demands that the rules cannot read. It never sees the answer."
      value={judging.planner}
      onChange={({ target }) => judging.setPlanner(target.value)}
    >
      <option value="">{judging.judges.length > 0 ? "The judge" : "No planner"}</option>
      <ModelOptions models={judging.models} />
    </SelectField>
  );
}
