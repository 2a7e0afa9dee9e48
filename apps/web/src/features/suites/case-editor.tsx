"use client";

import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { IdentifiedCase } from "@crosscheck/core/suites/suite";
import { hasTemplate } from "@crosscheck/core/suites/wording";
import { listOf, plural } from "@crosscheck/core/text/format";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Attachments } from "@/features/new-run/attachments";
import { expectedHint } from "@/features/new-run/run-fields";
import { ToolsField } from "@/features/new-run/tools-field";
import { PlanEditor } from "@/features/plan/plan-editor";
import { countEdits, editsLeft } from "@/features/plan/plan-edits";
import { TagsInput } from "@/features/tags/tags-input";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button, ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { Fold } from "@/ui/fold";
import { Form } from "@/ui/form";
import { JsonField } from "@/ui/json-field";
import { useConfirm } from "@/ui/use-confirm";
import { type CaseForm, caseForm, formCase, unfilledVariables, variableNames } from "./case-form";
import { useCasePreview } from "./case-preview";
import { Columns } from "./columns";
import { SaveBar } from "./save-bar";
import { suiteLink } from "./suite-link";
import { TextField } from "./text-field";
import { VariableFields } from "./variable-fields";

interface CaseEditorProps {
  head: SuiteHead;
  /** Null for a new case. */
  entry: IdentifiedCase | null;
  verifiers: VerifierEntry[];
}

export function CaseEditor({ head, entry, verifiers }: CaseEditorProps): ReactNode {
  const router = useRouter();
  const { settings } = head;
  const form = useForm({
    initial: caseForm(entry ?? {}),
    keep: `case-${head.id}-${entry?.id ?? ""}`,
    version: head.version,
    send: (values, { base, conflict }) =>
      send(
        api.internal.suites[":id"].case.$put({
          param: { id: head.id },
          json: { base: conflict ? null : base, replaces: entry?.id, case: formCase(values, entry ?? {}) },
        }),
      ),
    after: () => router.push(suiteLink(head)),
  });
  const { values, change } = form;
  const [ask, question] = useConfirm();
  const save = (): void => {
    // Braces may be meant as they stand, so each name is asked about once.
    const accepted = entry ? unfilledVariables(form.opened, settings) : [];
    const names = unfilledVariables(values, settings).filter((name) => !accepted.includes(name));
    if (names.length === 0 || form.conflict) form.submit();
    else
      ask({
        title: `Save with no value for ${listOf(names.map((name) => `{{${name}}}`))}?`,
        text: "The model gets a variable without a value as it is written, braces and all, and an empty one as nothing.",
        action: "Save as it is",
        onConfirm: form.submit,
      });
  };
  const files = Object.keys(values.files ?? {}).length;
  const previewing = useCasePreview(settings, form.changed || entry ? formCase(values, entry ?? {}) : null);
  const [ended, setEnded] = useState(0);
  const reword = (texts: Pick<CaseForm, "task" | "system">): void => {
    const textsOf = ({ task, system }: CaseForm): { task: string; system: string } => ({
      task: task ?? "",
      system: system ?? "",
    });
    const { checks, waive } = editsLeft(values, textsOf(values), textsOf({ ...values, ...texts }));
    setEnded(ended + countEdits(values) - countEdits({ ...values, checks, waive }));
    change({ ...texts, checks, waive });
  };

  return (
    <Form form={form} onSubmit={save}>
      <Columns
        aside={
          <PlanEditor
            {...previewing}
            edits={values}
            ended={form.changed ? ended : 0}
            verifiers={verifiers}
            readers={null}
            unscoredByDefault={settings.useRubric === false}
            ownChecksByDefault={settings.readDemands === false}
            onChange={(changes) => {
              setEnded(0);
              change(changes);
            }}
          />
        }
        foot={
          <SaveBar form={form}>
            <ButtonLink href={suiteLink(head)}>Back to the cases</ButtonLink>
          </SaveBar>
        }
      >
        <Card title={entry ? `Case ${entry.id}` : "New case"}>
          <div className="space-y-4 p-4">
            <TextField
              label="Task"
              rows={4}
              value={values.task}
              placeholder={settings.template ?? "List 5 risks of a database move, and save them to risks.md"}
              hint={
                hasTemplate(settings)
                  ? "Leave it empty to use the suite's template."
                  : "Write {{name}} to make a variable."
              }
              onChange={(task) => reword({ task })}
            />
            <VariableFields
              names={variableNames(values, settings)}
              variables={values.variables}
              onChange={(variables) => change({ variables })}
            />
            <TextField
              label="System prompt"
              value={values.system}
              placeholder={settings.system ?? undefined}
              hint={settings.system ? "Leave it empty to use the suite's." : undefined}
              onChange={(system) => reword({ system })}
            />
            <Attachments
              title="Context"
              noun="document"
              nameLabel="Name"
              items={values.context}
              onChange={(context) => change({ context })}
            />
            <TextField
              label="Expected answer"
              rows={1}
              value={values.expected}
              hint={expectedHint}
              onChange={(expected) => change({ expected: expected ?? "" })}
            />
            <Fold title="Conversation and tools" note={Boolean(values.messages ?? values.tools) && "set"}>
              <JsonField
                label="Messages"
                hint="In OpenAI's or Anthropic's form. A last message of a user or a tool is answered, and one of the assistant is verified."
                placeholder='[{"role": "user", "content": "…"}]'
                {...form.bind("messages")}
              />
              <ToolsField {...form.bind("tools")} />
            </Fold>
            {typeof values.output === "string" && (
              <div className="space-y-2">
                <TextField
                  label="Output"
                  rows={4}
                  value={values.output}
                  hint={`A case with an output is only verified: no model does its task.${files > 0 ? ` It comes with ${plural(files, "file")}.` : ""}`}
                  onChange={(output) => change({ output: output ?? "" })}
                />
                <Button onClick={() => change({ output: null, files: null, usage: null })}>
                  Remove the output
                </Button>
              </div>
            )}
            <TagsInput value={values.tags} onChange={(tags) => change({ tags })} />
            <InputField
              label="Id"
              hint={
                entry
                  ? "Results are paired by it. Another id starts a new history."
                  : "Made from the task if left empty."
              }
              maxLength={200}
              {...form.field("id")}
            />
          </div>
        </Card>
      </Columns>
      {question}
    </Form>
  );
}
