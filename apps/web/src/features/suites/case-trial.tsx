import { resultOf } from "@crosscheck/core/run/result";
import type { TriedCase } from "@crosscheck/server/batches/try-saved-case";
import type { StoredRun } from "@crosscheck/server/runs/get-run";
import { type ReactNode, useEffect, useState } from "react";
import { api, send } from "@/host/api";
import { useAnswer } from "@/host/use-answer";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { runStatus, StatusIcon } from "@/ui/status";

const lookEveryMilliseconds = 500;

const getRun = (look: string): Promise<StoredRun> =>
  send(api.v1.runs[":id"].$get({ param: { id: look.split(" ")[0] ?? "" }, query: {} }));

/** How a saved case fares on the answer that was rejected. */
export function CaseTrial({ runId, judge, problem }: NonNullable<TriedCase["trial"]>): ReactNode {
  const [looks, setLooks] = useState(0);
  const { answer: run, error } = useAnswer(runId && `${runId} ${looks}`, getRun);
  const isOver = run?.status === "finished" || run?.status === "cancelled";
  useEffect(() => {
    if (!run || isOver) return;
    const timer = setTimeout(() => setLooks((count) => count + 1), lookEveryMilliseconds);
    return () => clearTimeout(timer);
  }, [run, isOver]);

  if (problem) return <Notice tone="warning">It was not tried on the rejected answer. {problem}</Notice>;
  if (error) return <Notice>{error}</Notice>;
  return (
    <div role="status" className="space-y-1 rounded-md border px-3 py-2 text-sm">
      <p className="flex items-center gap-2 font-medium">
        <StatusIcon status={run ? runStatus(run) : "queued"} />
        {run && isOver ? headline(run, judge) : "Running the case on the rejected answer…"}
      </p>
      <p className="text-muted">
        {run?.reason}{" "}
        <Link href={`/runs/${runId}`} className="link">
          Open the run
        </Link>
      </p>
    </div>
  );
}

function headline(run: StoredRun, judge: string | null): string {
  const result = resultOf(run);
  if (result === "failed") return "The case fails the rejected answer.";
  if (result === "passed")
    return "The case does not fail the rejected answer. Sharpen its question, or give the right answer.";
  return judge === null && result === "unchecked"
    ? "With no judge, nothing shows that the case fails the rejected answer."
    : "Nothing shows that the case fails the rejected answer.";
}
