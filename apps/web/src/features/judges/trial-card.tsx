import type { ModelInfo } from "@crosscheck/core/models/model";
import type { Trial } from "@crosscheck/server/judges/rubric-trials";
import { type ReactNode, useEffect, useState } from "react";
import { api, send } from "@/host/api";
import { type FormState, useForm } from "@/host/use-form";
import { Card } from "@/ui/card";
import { SelectField } from "@/ui/field";
import { Form, Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { RequestButton } from "@/ui/request-button";
import { JudgeFields } from "./judge-fields";
import { type RubricForm, rubricOf } from "./rubric-form";
import { TrialResults } from "./trial-results";
import { type JudgingPicks, type JudgingState, useJudging } from "./use-judging";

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
        const latest = await send(
          api.internal["rubric-trials"][":id"].$get({ param: { id } }, { init: { signal: stop.signal } }),
        );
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

export function TrialCard({
  models,
  rubric,
}: {
  models: ModelInfo[];
  rubric: FormState<RubricForm>;
}): ReactNode {
  const edits = JSON.stringify(rubric.values);
  const [started, setStarted] = useState<{ id: string; edits: string } | null>(null);
  const { trial, problem } = useTrial(started?.id);
  const form = useForm({
    initial: { runs: "10", picks: {} as JudgingPicks },
    send: ({ runs }) =>
      send(
        api.internal["rubric-trials"].$post({
          json: { rubric: rubricOf(rubric.values), judge: judging.request.judge ?? "", runs: Number(runs) },
        }),
      ),
    after: ({ id }) => setStarted({ id, edits }),
    stays: true,
    refresh: false,
  });
  const judging: JudgingState = useJudging(models, [], form.bind("picks"));
  const running = trial !== null && trial.pending > 0;
  return (
    <Card title="Try it on past runs" aside="They stay as they are. The calls are booked.">
      <Form
        form={form}
        className="space-y-3 p-4"
        onSubmit={() => !running && rubric.element.current?.reportValidity() && form.submit()}
      >
        <div className="grid items-start gap-3 sm:grid-cols-[minmax(0,1fr)_10rem_auto]">
          <JudgeFields
            judging={judging}
            single
            none={{ label: models.length > 0 ? "Pick a model" : "No model is installed" }}
          />
          <SelectField label="Past runs" hint="Reviewed ones first." {...form.field("runs")}>
            {["5", "10", "25", "50"].map((count) => (
              <option key={count}>{count}</option>
            ))}
          </SelectField>
          <div className="sm:mt-6">
            {running ? (
              <RequestButton
                path={api.internal["judge-tests"][":id"].cancel.$path({ param: { id: trial.id } })}
              >
                Cancel
              </RequestButton>
            ) : (
              <Submit form={form} variant="plain" disabled={judging.judges.length === 0}>
                Try it
              </Submit>
            )}
          </div>
        </div>
        <Notice>{form.error ?? problem}</Notice>
        {started && started.edits !== edits && (
          <Notice tone="info">The rubric has changed since this trial.</Notice>
        )}
      </Form>
      {trial && <TrialResults trial={trial} />}
    </Card>
  );
}
