"use client";

import { formatTags } from "@crosscheck/core/case/tags";
import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { ModelList } from "@crosscheck/server/models/list-models";
import type { Project } from "@crosscheck/server/team/projects";
import type { ReactNode } from "react";
import { budgetLabels } from "@/features/costs/budget-fields";
import { PlanEditor } from "@/features/plan/plan-editor";
import { usePreview } from "@/features/plan/use-preview";
import { TagsInput } from "@/features/tags/tags-input";
import { api, send } from "@/host/api";
import { Button } from "@/ui/button";
import { SelectField } from "@/ui/field";
import { Fold } from "@/ui/fold";
import { Form, FormError } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Attachments } from "./attachments";
import type { EarlierRun } from "./earlier-run";
import { ModelPickers, useModelChoice } from "./model-pickers";
import { ProducerFields } from "./producer-fields";
import { ConversationFields, ExampleButtons, OutputFields, SpendingFields, TaskFields } from "./run-fields";
import { planRequest, runRequest } from "./run-form";
import { AsIsField, SettingFields } from "./setting-fields";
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
  const form = useRunForm(
    earlier?.form,
    (values): Promise<{ id: string }> =>
      send(api.v1.runs.$post({ json: runRequest(values, verifying, choice) })),
  );
  const { values, bringBack } = form;
  const choice = useModelChoice(modelList, verifying, earlier, form);
  const previewing = usePreview("plan", values.task.trim() === "" ? null : planRequest(values));
  const { judge, planner } = choice.judging.request;

  return (
    <div className="flex flex-col gap-4 lg:grid lg:grid-cols-[minmax(0,1fr)_24rem] lg:grid-rows-[auto_1fr] lg:items-start">
      <Form form={form} id="new-run" className="space-y-4 rounded-lg border bg-surface p-4">
        {verifying && <ExampleButtons fill={form.fill} />}
        {bringBack && (
          <Notice tone="info">
            What you had typed here was set aside.{" "}
            <button type="button" className="link" onClick={bringBack}>
              Bring it back
            </button>
          </Notice>
        )}
        <TaskFields form={form} verifying={verifying} />
        {verifying ? <OutputFields form={form} /> : <ConversationFields form={form} />}
        <Attachments
          title="Context documents"
          noun="document"
          nameLabel="Name"
          items={values.context}
          onChange={(context) => form.change({ context })}
        />
        <ModelPickers modelList={modelList} verifying={verifying} choice={choice} />
        {!verifying && <AsIsField {...form.check("asIs")} />}
        {projects.length > 1 && (
          <SelectField label="Project" className="sm:w-1/2 sm:pr-1.5" {...form.field("project")}>
            {projects.map(({ id, name }, index) => (
              <option key={id} value={index === 0 ? "" : id}>
                {name}
              </option>
            ))}
          </SelectField>
        )}
        <Fold title="Tags" note={formatTags(values.tags, ", ")}>
          <TagsInput {...form.bind("tags")} />
        </Fold>
        {!verifying && <ProducerFields form={form} />}
        <SettingFields form={form} verifying={verifying} />
        <SpendingFields form={form} verifying={verifying} />
      </Form>
      <PlanEditor
        {...previewing}
        className="lg:sticky lg:top-6 lg:row-span-2"
        edits={values.plan}
        ended={form.ended}
        tellsByDefault
        verifiers={verifiers}
        readers={{ judge: judge !== null, planner: Boolean(planner ?? judge) }}
        onChange={form.editPlan}
      />
      {/* In one column the plan is read before the button. */}
      <div className="action-bar max-lg:static">
        <FormError form={form} labels={budgetLabels} />
        <div className="flex items-center gap-3">
          <Button
            type="submit"
            form="new-run"
            variant="primary"
            className="max-sm:h-10 max-sm:w-full"
            busy={form.busy}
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
