"use client";

import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { ModelList } from "@crosscheck/server/models/list-models";
import type { Project } from "@crosscheck/server/team/projects";
import { useRouter } from "next/navigation";
import type { ReactNode, SubmitEvent } from "react";
import { budgetLabels } from "@/features/costs/budget-fields";
import { SpendingFields } from "@/features/costs/spending-fields";
import { PlanEditor } from "@/features/plan/plan-editor";
import { usePreview } from "@/features/plan/use-preview";
import { callApi } from "@/host/call-api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { SelectField } from "@/ui/field";
import { submitByKey } from "@/ui/key";
import { labelFields } from "@/ui/label-fields";
import { Notice } from "@/ui/notice";
import { AsIsField } from "./as-is-field";
import { Attachments } from "./attachments";
import type { EarlierRun } from "./earlier-run";
import { ModelPickers, useModelChoice } from "./model-pickers";
import { ExampleButtons, OutputFields } from "./output-fields";
import { planRequest, runRequest } from "./run-form";
import { SettingFields } from "./setting-fields";
import { TaskFields } from "./task-fields";
import { useRunForm } from "./use-run-form";

interface NewRunFormProps {
  verifying: boolean;
  modelList: ModelList;
  verifiers: VerifierEntry[];
  projects: Project[];
  earlier: EarlierRun | null;
}

export function NewRunForm({
  verifying,
  modelList,
  verifiers,
  projects,
  earlier,
}: NewRunFormProps): ReactNode {
  const router = useRouter();
  const state = useRunForm(earlier?.form);
  const { form, ended, change, reword, forget, bringBack } = state;
  const choice = useModelChoice(modelList.models, verifying, earlier, state);
  const previewing = usePreview("plan", form.task.trim() === "" ? null : planRequest(form));
  const { judge, planner } = choice.judging.request;
  const { busy, error, perform } = useAction();

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    perform(
      async () => callApi<{ id: string }>("/api/v1/runs", { body: runRequest(form, verifying, choice) }),
      ({ id }) => {
        forget();
        router.push(`/runs/${id}`);
      },
    );
  };

  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem] lg:grid-rows-[auto_1fr] lg:gap-y-0">
      <form
        id="new-run"
        onSubmit={submit}
        onKeyDown={submitByKey}
        className="space-y-4 rounded-lg border bg-surface p-4 lg:rounded-b-none lg:border-b-0"
      >
        {verifying && <ExampleButtons fill={state.fill} />}
        {bringBack && (
          <Notice tone="info">
            What you had typed here was set aside.{" "}
            <button type="button" className="link" onClick={bringBack}>
              Bring it back
            </button>
          </Notice>
        )}
        <TaskFields form={form} reword={reword} verifying={verifying} />
        {verifying && <OutputFields form={form} change={change} />}
        <Attachments
          title="Context documents"
          noun="document"
          nameLabel="Name"
          items={form.context}
          onChange={(context) => change({ context })}
        />
        <ModelPickers modelList={modelList} verifying={verifying} choice={choice} />
        {!verifying && <AsIsField checked={form.asIs} onChange={(asIs) => change({ asIs })} />}
        {projects.length > 1 && (
          <SelectField
            label="Project"
            className="sm:w-1/2 sm:pr-1.5"
            value={form.project}
            onChange={(event) => change({ project: event.target.value })}
          >
            {projects.map(({ id, name }, index) => (
              <option key={id} value={index === 0 ? "" : id}>
                {name}
              </option>
            ))}
          </SelectField>
        )}
        <SettingFields
          verifying={verifying}
          settings={form.settings}
          onChange={(settings) => change({ settings })}
        />
        <SpendingFields
          verifying={verifying}
          value={form.spending}
          onChange={(spending) => change({ spending })}
        />
      </form>
      <PlanEditor
        {...previewing}
        className="lg:sticky lg:top-6 lg:row-span-2"
        edits={form.plan}
        ended={ended}
        tellsByDefault
        verifiers={verifiers}
        readers={{ judge: judge !== null, planner: Boolean(planner ?? judge) }}
        onChange={(changes) => change({ plan: { ...form.plan, ...changes } })}
      />
      {/* In one column the plan is read before the button. In two, this is the foot of the form's card. */}
      <div className="space-y-4 lg:rounded-b-lg lg:border lg:border-t-0 lg:bg-surface lg:px-4 lg:pb-4">
        <Notice>{labelFields(error, budgetLabels)}</Notice>
        <div className="flex items-center gap-3">
          <Button
            type="submit"
            form="new-run"
            variant="primary"
            className="max-sm:h-10 max-sm:w-full"
            busy={busy}
            disabled={!verifying && !choice.producer}
          >
            {verifying ? "Verify" : "Run"}
          </Button>
          <span className="text-xs text-muted max-md:hidden">Ctrl or ⌘ + Enter</span>
        </div>
      </div>
    </div>
  );
}
