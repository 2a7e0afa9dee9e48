"use client";

import type { Variant } from "@crosscheck/core/case/variant";
import type { Targets } from "@crosscheck/core/targets/named-targets";
import { excerpt, plural } from "@crosscheck/core/text/format";
import type { ModelList } from "@crosscheck/server/models/list-models";
import type { SuiteSummary } from "@crosscheck/server/suites/find-suite";
import type { Project } from "@crosscheck/server/team/projects";
import type { ReactNode } from "react";
import { JudgeFields } from "@/features/judges/judge-fields";
import { useJudging } from "@/features/judges/use-judging";
import { AsIsField } from "@/features/new-run/setting-fields";
import { api, send } from "@/host/api";
import { useAnswer } from "@/host/use-answer";
import { Checkbox } from "@/ui/checkbox";
import { InputField, SelectField } from "@/ui/field";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { BatchForm, type BatchRequest, type BatchValues, limitsOf, useBatchForm } from "./batch-form";
import { describeSize } from "./describe-size";
import { producerChoices } from "./producer-choices";
import { ProducerPicker } from "./producer-picker";

interface SuiteBatchFormProps {
  /** The first is chosen to begin with. */
  suites: SuiteSummary[];
  modelList: ModelList;
  projects: Project[];
  /** What the latest batch of that suite ran with, since the next is usually compared with it. */
  last: Partial<BatchValues>;
}

async function readSuite(
  query: string,
): Promise<{ withOutput: number; variants: Variant[]; targets?: Targets | null; asIs: boolean } | null> {
  const head = await send(api.internal.suite.$get({ query: JSON.parse(query) }));
  return (
    head && {
      withOutput: head.withOutput,
      asIs: head.settings.asIs === true,
      variants: head.settings.variants ?? [],
      targets: head.settings.targets as Targets | undefined,
    }
  );
}

function gistOf({ template, system, messages }: Variant): string {
  const texts = [template ?? messages?.at(-1)?.content, system].filter(Boolean);
  return excerpt(texts.join(" · "), 120) || "The suite's own wording";
}

export function SuiteBatchForm({ suites, modelList, projects, last }: SuiteBatchFormProps): ReactNode {
  const first = suites[0]?.id;
  const form = useBatchForm(
    `batch-of-${first}`,
    { suite: first, ...last },
    (): BatchRequest => ({
      suite: suite?.id,
      version: suite?.version,
      producers,
      variants,
      repeats: times,
      asIs: values.asIs,
      project,
      ...judging.request,
      ...limitsOf(values),
    }),
  );
  const { values } = form;
  const suite = suites.find(({ id }) => id === values.suite) ?? suites[0];
  const project = values.project || (suite?.projectId ?? projects[0]?.id);
  const times = Number(values.repeats) || 1;
  const given = useAnswer(
    suite ? JSON.stringify({ name: suite.id, version: `${suite.version}` }) : null,
    readSuite,
  );
  const choices = producerChoices(modelList, given.current ? given.answer?.targets : null);
  const chosen = values.producers.flatMap((id) => choices.find((choice) => choice.id === id) ?? []);
  const producers = chosen.map(({ id }) => id);
  const judging = useJudging(
    modelList.models,
    chosen.map((choice) => choice.behind ?? choice),
    form.bind("judging"),
  );
  const offered = (given.current && given.answer?.variants) || [];
  const variants =
    offered.length > 0 ? offered.map(({ id }) => id).filter((id) => !values.leftOut.includes(id)) : null;
  return (
    <BatchForm
      form={form}
      verifying={false}
      spends
      defaultName={suite?.name ?? ""}
      action="Start the batch"
      summary={
        suite && given.current && given.answer !== null
          ? describeSize(suite.caseCount, given.answer.withOutput, producers.length, times, variants?.length)
          : ""
      }
    >
      <div className="grid gap-3 sm:grid-cols-[minmax(0,1fr)_12rem]">
        <SelectField label="Suite" {...form.field("suite")}>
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
          {...form.field("repeats")}
        />
      </div>
      {variants && (
        <fieldset className="min-w-0 space-y-1.5">
          <legend className="mb-1 text-sm font-medium">Variants</legend>
          {offered.map((variant) => (
            <Checkbox
              key={variant.id}
              checked={variants.includes(variant.id)}
              hint={gistOf(variant)}
              onChange={(run) =>
                form.change({
                  leftOut: run
                    ? values.leftOut.filter((id) => id !== variant.id)
                    : [...values.leftOut, variant.id],
                })
              }
            >
              {variant.id}
            </Checkbox>
          ))}
        </fieldset>
      )}
      {choices.length === 0 ? (
        <Notice tone="warning">
          {modelList.problem ?? "No model is installed."}{" "}
          <Link href="/settings" className="underline">
            Set up a model
          </Link>
        </Notice>
      ) : (
        <>
          <ProducerPicker models={choices} chosen={producers} onChange={form.bind("producers").onChange} />
          {given.answer?.asIs ? (
            <p className="text-sm text-muted">
              This suite always runs as is, with no added text and no repair.
            </p>
          ) : (
            <AsIsField {...form.check("asIs")} />
          )}
          <JudgeFields judging={judging} withPlanner defaultRubric="The suite's, or by the task's type" />
        </>
      )}
      {projects.length > 1 && (
        <SelectField label="Project" {...form.field("project")} value={project}>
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
