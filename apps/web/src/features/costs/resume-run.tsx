import type { StoredRun } from "@crosscheck/server/runs/get-run";
import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { Link } from "@/ui/link";
import { BudgetMeter } from "./budget-meter";
import { ResumeButton } from "./resume-button";

const advice = {
  run: "Raise the run's budget, and resume it.",
  batch: "Raise the budget on the batch's page first.",
  project: (
    <>
      An admin must first make room in{" "}
      <Link href="/costs/budgets" className="link">
        the project's budget
      </Link>
      .
    </>
  ),
  sample: "An admin can raise the sample's budget under Settings, Live traffic.",
  none: "This run was stopped before its end.",
};

/** A run's own budget, and the way on when its latest attempt was cut short. Shows nothing without either. */
export async function ResumeRun({
  run,
}: {
  run: Pick<StoredRun, "id" | "attempt" | "attempts">;
}): Promise<ReactNode> {
  const { actor, runSpending } = await requireSession();
  const spending = await runSpending(run.id);
  const resumable =
    spending?.cutShort && run.attempt === run.attempts.at(-1)?.number && actor.role !== "viewer";
  if (!spending || (!resumable && !spending.budget)) return null;
  return (
    <section
      aria-label="Budget and resuming"
      className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border bg-surface px-4 py-3"
    >
      {spending.budget && (
        <div className="flex min-w-64 flex-1 gap-4">
          <h2 className="text-sm font-semibold">Budget</h2>
          <div className="flex-1">
            <BudgetMeter id={run.id} status={spending.budget} />
          </div>
        </div>
      )}
      {resumable && (
        <>
          <p className="min-w-48 flex-1 text-sm text-muted">
            {advice[spending.stoppedBy ?? "none"]} Resuming keeps its drafts and scores, and pays only for
            what is left.
          </p>
          <ResumeButton
            runId={run.id}
            budget={spending.stoppedBy === "run" ? (spending.budget?.limit ?? null) : null}
          />
        </>
      )}
    </section>
  );
}
