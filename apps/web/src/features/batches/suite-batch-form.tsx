"use client";

import { plural } from "@crosscheck/core/text/format";
import type { ModelList } from "@crosscheck/server/models/list-models";
import type { SuiteSummary } from "@crosscheck/server/suites/find-suite";
import type { Project } from "@crosscheck/server/team/projects";
import { type ReactNode, useEffect, useState } from "react";
import { JudgeFields } from "@/features/judges/judge-fields";
import { useJudging } from "@/features/judges/use-judging";
import { AsIsField } from "@/features/new-run/as-is-field";
import { callApi } from "@/host/call-api";
import { withQuery } from "@/host/query";
import { useAnswer } from "@/host/use-answer";
import { InputField, SelectField } from "@/ui/field";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { BatchForm } from "./batch-form";
import { describeSize } from "./describe-size";
import { ProducerPicker } from "./producer-picker";

interface SuiteBatchFormProps {
  /** The first is chosen to begin with. */
  suites: SuiteSummary[];
  modelList: ModelList;
  projects: Project[];
  /** What the latest batch of that suite ran with, since the next is usually compared with it. */
  last: { producers: string[]; repeats: number; judges: string[]; asIs: boolean } | null;
}

const countOutputs = async (path: string): Promise<number> =>
  (await callApi<{ withOutput: number }>(path, { method: "GET" })).withOutput;

export function SuiteBatchForm({
  suites,
  modelList: { models, problem },
  projects,
  last,
}: SuiteBatchFormProps): ReactNode {
  const [suiteId, setSuiteId] = useState(suites[0]?.id);
  const [producers, setProducers] = useState(
    last?.producers.filter((id) => models.some((model) => model.id === id)) ?? [],
  );
  const [repeats, setRepeats] = useState(String(last?.repeats ?? 1));
  const [asIs, setAsIs] = useState(last?.asIs ?? false);
  const [chosenProject, setProject] = useState<string>();
  const project = chosenProject ?? suites.find(({ id }) => id === suiteId)?.projectId ?? projects[0]?.id;
  const judging = useJudging(
    models,
    models.filter(({ id }) => producers.includes(id)),
  );
  const { setJudges } = judging;
  useEffect(() => {
    if (last) setJudges(last.judges);
  }, [last, setJudges]);
  const suite = suites.find(({ id }) => id === suiteId);
  const times = Number(repeats) || 1;
  const given = useAnswer(
    suite ? withQuery("/api/internal/suite", { name: suite.id, version: `${suite.version}` }) : null,
    countOutputs,
  );
  return (
    <BatchForm
      request={{
        suite: suiteId,
        version: suite?.version,
        producers,
        repeats: times,
        asIs,
        project,
        ...judging.request,
      }}
      verifying={false}
      spends
      defaultName={suite?.name ?? ""}
      action="Start the batch"
      summary={
        suite && given.current && given.answer !== null
          ? describeSize(suite.caseCount, given.answer, producers.length, times)
          : ""
      }
    >
      <div className="grid gap-3 sm:grid-cols-[minmax(0,1fr)_12rem]">
        <SelectField label="Suite" value={suiteId} onChange={({ target }) => setSuiteId(target.value)}>
          {suites.map(({ id, name, version, caseCount }) => (
            <option key={id} value={id}>
              {`${name}, version ${version}, ${plural(caseCount, "case")}`}
            </option>
          ))}
        </SelectField>
        <InputField
          label="Repeats"
          hint="Several reveal flaky cases."
          type="number"
          min={1}
          max={100}
          value={repeats}
          onChange={({ target }) => setRepeats(target.value)}
        />
      </div>
      {models.length === 0 ? (
        <Notice tone="warning">
          {problem ?? "No model is installed."}{" "}
          <Link href="/settings" className="underline">
            Set up a model
          </Link>
        </Notice>
      ) : (
        <>
          <ProducerPicker models={models} chosen={producers} onChange={setProducers} />
          <AsIsField checked={asIs} onChange={setAsIs} />
          <JudgeFields judging={judging} withPlanner defaultRubric="The suite's, or by the task's type" />
        </>
      )}
      {projects.length > 1 && (
        <SelectField label="Project" value={project} onChange={({ target }) => setProject(target.value)}>
          {projects.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
    </BatchForm>
  );
}
