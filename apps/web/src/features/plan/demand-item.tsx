import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import { excerpt } from "@crosscheck/core/text/format";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { AddCheck } from "./add-check";
import { type CheckActions, CheckItem } from "./check-item";
import type { CheckRow } from "./check-rows";
import { CoverageLabel } from "./marked-demands";
import type { Coverage } from "./plan-labels";

interface DemandItemProps {
  demand: PlanPreview["demands"][number];
  coverage: Coverage;
  rows: CheckRow[];
  actions: CheckActions;
  /** Whether the case's own `waive` names it. */
  isWaived: boolean;
  onWaive(waived: boolean): void;
}

/** One demand with its checks, or with the ways to cover it. */
export function DemandItem({
  demand: { text, suggestion },
  coverage,
  rows,
  actions,
  isWaived,
  onWaive,
}: DemandItemProps): ReactNode {
  const words = excerpt(text, 120);
  const isBare = rows.length === 0 && !isWaived;
  const pick = ({ id, options: schema }: VerifierEntry): void => {
    const { min, max } = suggestion?.check.options ?? {};
    const bounds = schema.properties?.min && schema.properties.max ? { min, max } : {};
    actions.add(
      suggestion?.check.verifier === id ? suggestion.check : { verifier: id, options: bounds, demand: text },
    );
  };
  return (
    <li aria-label={words} data-keeps-focus tabIndex={-1} className="py-2 pr-2.5 pl-4 outline-none">
      <div className="flex items-start justify-between gap-3 pr-1.5">
        <q className="min-w-0 text-xs text-muted">{words}</q>
        <CoverageLabel coverage={coverage} />
      </div>
      <ul className="empty:hidden">
        {rows.map((row) => (
          <CheckItem key={row.id} row={row} actions={actions} />
        ))}
      </ul>
      {(isBare || isWaived) && (
        <div className="mt-1.5 flex flex-wrap gap-1.5 *:h-7 *:px-2">
          {isBare && suggestion && (
            <Button onClick={() => actions.add(suggestion.check)}>
              <Plus /> Check for {suggestion.asked}
            </Button>
          )}
          {isBare && (
            <AddCheck
              variant="plain"
              label={suggestion ? "Another check" : undefined}
              verifiers={actions.verifiers.filter(({ standing }) => !standing)}
              onPick={pick}
            />
          )}
          {(isWaived || coverage === "unchecked" || coverage === "judge") && (
            <Button onClick={() => onWaive(!isWaived)}>{isWaived ? "Unwaive" : "Waive"}</Button>
          )}
        </div>
      )}
    </li>
  );
}
