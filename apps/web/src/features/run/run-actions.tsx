"use client";

import type { RunStatus } from "@crosscheck/core/run/run";
import { ClipboardCheck, RotateCw, Square } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { SaveAsCase } from "@/features/suites/save-as-case";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";

interface RunActionsProps {
  id: string;
  attempt: number;
  status: RunStatus;
  canReview: boolean;
  canRunAgain: boolean;
}

export function RunActions({ id, attempt, status, canReview, canRunAgain }: RunActionsProps): ReactNode {
  const router = useRouter();
  const { error, perform } = useAction();
  const live = status === "queued" || status === "running";
  const go = (route: "item" | "again", place: string) => (): void =>
    perform(
      () => send(api.internal.runs[":id"][route].$post({ param: { id }, json: { attempt } })),
      (made) => router.push(place + made.id),
    );
  return (
    <>
      <div className="flex flex-wrap gap-2 max-sm:order-1 max-sm:w-full sm:ml-auto">
        {live && (
          <Button
            onClick={() =>
              perform(() => send(api.v1.runs[":id"].cancel.$post({ param: { id } })), router.refresh)
            }
          >
            <Square /> Cancel
          </Button>
        )}
        {status === "finished" && canReview && (
          <Button onClick={go("item", "/review?item=")}>
            <ClipboardCheck /> Review
          </Button>
        )}
        {!live && <SaveAsCase runId={id} />}
        {!live && canRunAgain && (
          <Button onClick={go("again", "/runs/")}>
            <RotateCw /> Run again
          </Button>
        )}
      </div>
      {error && (
        <div className="w-full max-sm:order-1">
          <Notice>{error}</Notice>
        </div>
      )}
    </>
  );
}
