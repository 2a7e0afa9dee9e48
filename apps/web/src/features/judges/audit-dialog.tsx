"use client";

import type { ModelList } from "@crosscheck/server/models/list-models";
import type { Project } from "@crosscheck/server/team/projects";
import type { ReactNode } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Dialog, DialogButton } from "@/ui/dialog";
import { InputField, SelectField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { JudgeFields, RubricField } from "./judge-fields";
import { type JudgingPicks, type JudgingState, useJudging } from "./use-judging";

interface AuditDialogProps {
  modelList: ModelList;
  projects: Project[];
}

export function AuditDialogButton(props: AuditDialogProps): ReactNode {
  const text = "The judge scores good drafts, and copies with one defect planted in each. No check helps it.";
  const dialog = (close: () => void): ReactNode => (
    <Dialog title="Audit a judge" text={text} onClose={close}>
      {props.modelList.models.length > 0 ? (
        <AuditForm {...props} />
      ) : (
        <Notice tone="warning">
          {props.modelList.problem ?? "No model is installed."}{" "}
          <Link href="/settings" className="underline">
            Set up a model
          </Link>
          .
        </Notice>
      )}
    </Dialog>
  );
  return (
    <DialogButton variant="primary" dialog={dialog}>
      Audit a judge
    </DialogButton>
  );
}

function AuditForm({ modelList, projects }: AuditDialogProps): ReactNode {
  const form = useForm({
    initial: { source: "samples", drafts: "8", project: "", picks: {} as JudgingPicks },
    send: ({ source, drafts, project }) =>
      send(
        api.internal["judge-audits"].$post({
          json: {
            judge: judging.request.judge ?? "",
            rubric: judging.request.rubric,
            source: source === "team" ? source : "samples",
            project,
            drafts: Number(drafts),
          },
        }),
      ),
    goTo: ({ id }) => `/judges/audits/${id}`,
  });
  const judging: JudgingState = useJudging(modelList.models, [], form.bind("picks"));
  const own = form.values.source === "team";
  return (
    <Form form={form} className="space-y-3">
      <JudgeFields judging={judging} single none={{ label: "Pick a model" }} />
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label="Good drafts"
          hint={own ? "Work called good, then work that passed." : "Short and model-written."}
          {...form.field("source")}
        >
          <option value="samples">The built-in samples</option>
          <option value="team">Our own runs</option>
        </SelectField>
        <InputField
          label="How many"
          hint="Each takes up to 10 calls, or 20 if the judge must be asked again."
          {...form.field("drafts")}
          type="number"
          required
          min={1}
          max={own ? 30 : 8}
        />
        <RubricField judging={judging} byDefault="By the task's type" />
        {projects.length > 1 && (
          <SelectField label="Charged to" {...form.field("project")}>
            {projects.map(({ id, name }, index) => (
              <option key={id} value={index === 0 ? "" : id}>
                {name}
              </option>
            ))}
          </SelectField>
        )}
      </div>
      <FormError form={form} />
      <Submit form={form} disabled={judging.judges.length === 0}>
        Start the audit
      </Submit>
    </Form>
  );
}
