import type { StoredRun } from "@crosscheck/server/runs/get-run";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { withQuery } from "@/host/query";
import { ButtonLink } from "@/ui/button";

/** Under an unchecked verdict. The same run again would end the same, so the way on is to change its plan. */
export function WayForward({ run, given }: { run: StoredRun; given: boolean }): ReactNode {
  const canWaive = run.demands.some(({ checkedBy }) => checkedBy === null);
  return (
    <section
      aria-label="What to do next"
      className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border bg-surface px-4 py-3"
    >
      <p className="min-w-48 flex-1 text-sm text-muted">
        Nothing was found wrong, but a pass needs more than that. In the form you can add a check
        {canWaive && ", waive a demand"} or pick {run.judge ? "another" : "a"} judge.
      </p>
      <ButtonLink
        variant="primary"
        href={withQuery("/new", { mode: given ? "verify" : undefined, from: run.id })}
      >
        <Pencil /> Open in the form
      </ButtonLink>
    </section>
  );
}
