"use client";

import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { formatBudget } from "@crosscheck/core/ledger/budget";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { BatchDetail } from "@crosscheck/server/batches/batch-detail";
import { ListChecks, Play, Repeat, RotateCw, Square } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { BudgetDialog } from "@/features/costs/budget-dialog";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button, ButtonLink } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { isLive } from "./batch-status";

export function BatchActions({ detail }: { detail: BatchDetail }): ReactNode {
  const { batch, resumable, budget, referee } = detail;
  const router = useRouter();
  const { busy, error, perform } = useAction();
  const [pressed, setPressed] = useState("");
  const [leftOut, setLeftOut] = useState(0);
  const [raising, setRaising] = useState(false);
  const [route, param] = [api.v1.batches[":id"], { id: batch.id }];
  const act = (action: "cancel" | "resume" | "retry"): { busy: boolean; onClick(): void } => ({
    busy: busy && pressed === action,
    onClick() {
      setPressed(action);
      perform(
        async () => (await route[action].$post({ param, json: {} })).json(),
        (done) => {
          setLeftOut("pruned" in done ? Number(done.pruned) : 0);
          router.refresh();
        },
      );
    },
  });
  const overBudget = batch.stoppedByBudget;
  const { inconclusive } = batch.counts;
  const live = isLive(batch);
  return (
    <>
      {live && (
        <Button {...act("cancel")}>
          <Square /> Cancel
        </Button>
      )}
      {!batch.recorded && resumable > 0 && (
        <Button
          variant={batch.status === "finished" && overBudget === 0 ? "plain" : "primary"}
          title="Carries on the runs that were cut short"
          {...(budget ? { onClick: () => setRaising(true) } : act("resume"))}
        >
          <Play /> Resume {plural(resumable, "run")}
        </Button>
      )}
      {!batch.recorded && inconclusive > overBudget && (
        <Button {...act("retry")}>
          <RotateCw /> Retry {formatNumber(inconclusive)} inconclusive
        </Button>
      )}
      {!live && !batch.recorded && !batch.source && batch.counts.failed > 0 && (
        <Button
          title="Runs the failed cases again as they were, in a new batch"
          busy={busy && pressed === "rerun"}
          onClick={() => {
            setPressed("rerun");
            perform(
              () => send(route.rerun.$post({ param, json: {} })),
              ({ id }) => router.push(`/batches/${id}`),
            );
          }}
        >
          <Repeat /> Rerun failed cases
        </Button>
      )}
      {!live && !referee && finishedRuns(batch.counts) > 0 && (
        <ButtonLink href={`/batches/new?source=${batch.id}`}>
          <ListChecks /> Check again
        </ButtonLink>
      )}
      {raising && budget && (
        <BudgetDialog
          title={`Resume ${plural(resumable, "run")}`}
          text={`The batch has ${formatBudget(budget.left)} left. Raise its budget, or empty the fields to go on without one.`}
          action="Resume"
          budget={budget.limit}
          save={(limit) => send(route.resume.$post({ param, json: { budget: limit } }))}
          onClose={() => setRaising(false)}
        />
      )}
      {(error || leftOut > 0) && (
        <div className="order-last w-full">
          <Notice tone={error ? "error" : "info"}>
            {error ?? `${plural(leftOut, "pruned run was", "pruned runs were")} left out.`}
          </Notice>
        </div>
      )}
    </>
  );
}
