import type { RunDetail } from "@crosscheck/server/runs/get-run";
import type { ReactNode } from "react";
import { ButtonLink } from "@/ui/button";
import { EmptyState } from "@/ui/empty-state";

export function WithheldRun({ detail: { run, itemId } }: { detail: RunDetail }): ReactNode {
  return (
    <EmptyState
      title="This run awaits a blind review"
      text="Its verdict shows once someone has called the work good or bad."
    >
      <ButtonLink variant="primary" href={itemId ? `/review?item=${itemId}` : "/review?cause=blind"}>
        Review it
      </ButtonLink>
      <ButtonLink href={`/runs/${run.id}?reveal=true`}>Show it anyway</ButtonLink>
    </EmptyState>
  );
}
