import { type BudgetStatus, formatBudget, heldUnder } from "@crosscheck/core/ledger/budget";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { Meter } from "@/ui/meter";
import { ReleaseHolds } from "./release-holds";

export function usedShare({ share }: BudgetStatus): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

/** `id` is that of the run, batch or project that has the budget. */
export async function BudgetMeter({ id, status }: { id: string; status: BudgetStatus }): Promise<ReactNode> {
  const { actor } = await requireSession();
  const { limit, left, binds, share, warning } = status;
  const other = binds === "usd" ? "tokens" : "usd";
  const held = heldUnder(status);
  return (
    <div className="space-y-1.5 text-sm tabular-nums">
      <p className="flex flex-wrap items-center justify-between gap-x-4">
        <span>
          {formatBudget({ [binds]: left[binds] })} left{" "}
          <span className="text-muted">
            of {formatBudget({ [binds]: limit[binds] })}
            {limit[other] !== undefined &&
              `, and ${formatBudget({ [other]: left[other] })} of ${formatBudget({ [other]: limit[other] })}`}
          </span>
        </span>
        <span className={warning ? "flex items-center gap-1 font-medium text-unsure" : "text-muted"}>
          {warning && <TriangleAlert className="size-3.5" />}
          {usedShare(status)} used
        </span>
      </p>
      <Meter share={share} fill={warning ? "bg-unsure" : "bg-accent"} />
      {held && (
        <div className="text-xs text-muted">
          That includes {formatBudget(held)} held for calls without counts.{" "}
          {actor.role === "admin" && <ReleaseHolds id={id} amount={formatBudget(held)} />}
        </div>
      )}
    </div>
  );
}
