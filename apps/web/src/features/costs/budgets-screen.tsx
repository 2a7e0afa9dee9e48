import { plural } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { api } from "@/host/api";
import { withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";
import { RequestButton } from "@/ui/request-button";
import { BudgetMeter } from "./budget-meter";
import { CostsPage } from "./costs-page";
import { SetBudget } from "./set-budget";

export async function BudgetsScreen(): Promise<ReactNode> {
  const session = await requireSession();
  const [projects, budgets] = await Promise.all([session.projects(), session.projectBudgets()]);
  const now = new Date();
  const month = { from: `${now.toISOString().slice(0, 7)}-01`, timeZone: "UTC" };
  return (
    <CostsPage tab="Budgets">
      <Card
        title="Monthly budgets"
        aside={`${now.toLocaleDateString("en", { timeZone: "UTC", month: "long", year: "numeric" })}, in UTC`}
      >
        <ul className="divide-y">
          {projects.map((project) => {
            const status = budgets.find((budget) => budget.project.id === project.id);
            return (
              <li key={project.id} className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3 text-sm">
                <div className="w-56 max-sm:flex-1">
                  <p className="truncate font-medium">{project.name}</p>
                  <p className="flex gap-3 text-xs">
                    <Link
                      href={withQuery("/costs/calls", { ...month, project: project.id })}
                      className="link"
                    >
                      This month's calls
                    </Link>
                    <Link
                      href={withQuery("/runs", { cause: "budget", project: project.id })}
                      className="link"
                    >
                      Stopped runs
                    </Link>
                  </p>
                </div>
                <div className="max-sm:order-last max-sm:w-full sm:flex-1">
                  {status ? (
                    <BudgetMeter id={project.id} status={status} />
                  ) : (
                    <span className="text-muted">No budget</span>
                  )}
                </div>
                {status && status.stoppedRuns > 0 && session.actor.role !== "viewer" && (
                  <RequestButton
                    path={api.internal.projects[":id"].resume.$path({ param: { id: project.id } })}
                  >
                    Resume {plural(status.stoppedRuns, "run")}
                  </RequestButton>
                )}
                {session.actor.role === "admin" && (
                  <SetBudget project={project} budget={status?.limit ?? null} />
                )}
              </li>
            );
          })}
        </ul>
      </Card>
      <p className="max-w-2xl px-1 text-sm text-muted">
        A call sets its worst case aside before it starts, so workers cannot overshoot together. A run whose
        next call might not fit is stopped, and can be resumed. Runs and batches take budgets of their own
        when they are started.
      </p>
    </CostsPage>
  );
}
