"use client";

import type { Budget } from "@crosscheck/core/ledger/budget";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { BudgetDialog } from "./budget-dialog";

/** `budget` is the run's own when that is what stopped it, and is offered for raising first. */
export function ResumeButton({ runId, budget }: { runId: string; budget: Budget | null }): ReactNode {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  const { busy, error, perform } = useAction();
  const resume = async (body: { budget?: Budget | null }): Promise<void> => {
    await send(api.v1.runs[":id"].resume.$post({ param: { id: runId }, json: body }));
    // The address may name the attempt that was stopped.
    router.replace(`/runs/${runId}`);
  };
  return (
    <>
      <Button
        variant="primary"
        busy={busy}
        onClick={() => (budget ? setAsking(true) : perform(() => resume({}), router.refresh))}
      >
        <Play /> Resume
      </Button>
      {error && (
        <div className="w-full">
          <Notice>{error}</Notice>
        </div>
      )}
      {asking && (
        <BudgetDialog
          title="Resume the run"
          text="The budget counts what the run has used so far. Leave both fields empty to lift it."
          action="Resume"
          budget={budget}
          save={(raised) => resume({ budget: raised })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
