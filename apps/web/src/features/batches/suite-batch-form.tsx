"use client";

import { plural } from "@crosscheck/core/text/format";
import type { ModelList } from "@crosscheck/server/models/list-models";
import type { SuiteSummary } from "@crosscheck/server/suites/find-suite";
import type { Project } from "@crosscheck/server/team/projects";
import { type ReactNode, useEffect, useState } from "react";
import { JudgeFields } from "@/features/judges/judge-fields";
import { useJudging } from "@/features/judges/use-judging";
import { AsIsField } from "@/features/new-run/as-is-field";
import { InputField, SelectField } from "@/ui/field";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { BatchForm } from "./batch-form";
import { ProducerPicker } from "./producer-picker";

interface SuiteBatchFormProps {
  /** The first is chosen to begin with. */
  suites: SuiteSummary[];
  modelList: ModelList;
  projects: Project[];
  /** What the latest batch of that suite ran with, since the next is usually compared with it. */
  last: { producers: string[]; repeats: number; judges: string[]; asIs: boolean } | null;
}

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
  const [cases, times] = [suite?.caseCount ?? 0, Number(repeats) || 1];
  const factors = [
    plural(cases, "case"),
    plural(producers.length, "producer"),
    times > 1 && plural(times, "repeat"),
  ];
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
        producers.length === 0
          ? "Choose a producer, unless every case brings its output"
          : `${factors.filter(Boolean).join(" × ")} = ${plural(cases * producers.length * times, "run")}`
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
