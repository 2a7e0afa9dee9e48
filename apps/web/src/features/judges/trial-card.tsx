import type { ModelInfo } from "@crosscheck/core/models/model";
import type { Trial } from "@crosscheck/server/judges/rubric-trials";
import { type ReactNode, useEffect, useState } from "react";
import { callApi } from "@/host/call-api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { SelectField } from "@/ui/field";
import { Notice } from "@/ui/notice";
import { RequestButton } from "@/ui/request-button";
import { JudgeFields } from "./judge-fields";
import { TrialResults } from "./trial-results";
import { useJudging } from "./use-judging";

interface TrialCardProps {
  models: ModelInfo[];
  /** Changes whenever the rubric does. */
  edits: string;
  /** Null when the form is not valid, which it has then shown. */
  rubric(): unknown;
}

/** Follows a trial until its last run has ended. */
function useTrial(id: string | undefined): { trial: Trial | null; problem: string | null } {
  const [trial, setTrial] = useState<Trial | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(() => {
    if (!id) return;
    const stop = new AbortController();
    const look = async (): Promise<void> => {
      if (stop.signal.aborted) return;
      try {
        const latest = await callApi<Trial>(`/api/internal/rubric-trials/${id}`, {
          method: "GET",
          signal: stop.signal,
        });
        setTrial(latest);
        setProblem(null);
        if (latest.pending === 0) return;
      } catch (error) {
        if (!stop.signal.aborted) setProblem((error as Error).message);
      }
      setTimeout(look, 1000);
    };
    look();
    return () => stop.abort();
  }, [id]);
  return { trial: trial?.id === id ? trial : null, problem };
}

export function TrialCard({ models, edits, rubric }: TrialCardProps): ReactNode {
  const judging = useJudging(models, []);
  const [runs, setRuns] = useState("10");
  const [started, setStarted] = useState<{ id: string; edits: string } | null>(null);
  const { trial, problem } = useTrial(started?.id);
  const { busy, error, perform } = useAction();
  const start = (): void =>
    perform(
      async () => {
        const body = { rubric: rubric(), judge: judging.request.judge, runs: Number(runs) };
        return body.rubric ? callApi<{ id: string }>("/api/internal/rubric-trials", { body }) : null;
      },
      (made) => made && setStarted({ id: made.id, edits }),
    );
  const running = trial !== null && trial.pending > 0;
  return (
    <Card title="Try it on past runs" aside="They stay as they are. The calls are booked.">
      <div className="space-y-3 p-4">
        <div className="grid items-start gap-3 sm:grid-cols-[minmax(0,1fr)_10rem_auto]">
          <JudgeFields
            judging={judging}
            single
            none={{ label: models.length > 0 ? "Pick a model" : "No model is installed" }}
          />
          <SelectField
            label="Past runs"
            hint="Reviewed ones first."
            value={runs}
            onChange={({ target }) => setRuns(target.value)}
          >
            {["5", "10", "25", "50"].map((count) => (
              <option key={count}>{count}</option>
            ))}
          </SelectField>
          <div className="sm:mt-6">
            {running ? (
              <RequestButton path={`/api/internal/judge-tests/${trial.id}/cancel`}>Cancel</RequestButton>
            ) : (
              <Button busy={busy} disabled={judging.judges.length === 0} onClick={start}>
                Try it
              </Button>
            )}
          </div>
        </div>
        <Notice>{error ?? problem}</Notice>
        {started && started.edits !== edits && (
          <Notice tone="info">The rubric has changed since this trial.</Notice>
        )}
      </div>
      {trial && <TrialResults trial={trial} />}
    </Card>
  );
}
