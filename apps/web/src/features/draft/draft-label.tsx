import { type DraftState, standingOf } from "@crosscheck/core/run/run-state";
import type { ReactNode } from "react";
import { StatusIcon } from "@/ui/status";

export function DraftLabel({ draft, delivered }: { draft: DraftState; delivered: boolean }): ReactNode {
  return (
    <>
      <StatusIcon status={draft.verification ? standingOf(draft) : "queued"} /> Draft {draft.number}
      {delivered && <span className="font-normal text-muted">delivered</span>}
    </>
  );
}
