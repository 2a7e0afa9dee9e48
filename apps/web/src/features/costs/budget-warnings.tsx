import { formatBudget } from "@crosscheck/core/ledger/budget";
import { plural } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { usedShare } from "./budget-meter";

/** Tells of each project that has used 80% of its budget for the month, or whose budget has stopped runs. */
export async function BudgetWarnings(): Promise<ReactNode> {
  const budgets = await (await requireSession()).projectBudgets();
  return budgets
    .filter(({ warning, stoppedRuns }) => warning || stoppedRuns > 0)
    .map((budget) => (
      <Notice key={budget.project.id} tone="warning">
        The project {budget.project.name} has used {usedShare(budget)} of its budget for this month, with{" "}
        {formatBudget({ [budget.binds]: budget.left[budget.binds] })} left.{" "}
        {budget.stoppedRuns > 0
          ? `It has stopped ${plural(budget.stoppedRuns, "run")} whose next call might not have fitted.`
          : "Runs stop at the first call that might not fit."}{" "}
        <Link href="/costs/budgets" className="underline">
          See the budgets
        </Link>
      </Notice>
    ));
}
