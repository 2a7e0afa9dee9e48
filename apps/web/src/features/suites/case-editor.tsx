"use client";

import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { IdentifiedCase } from "@crosscheck/core/suites/suite";
import { plural } from "@crosscheck/core/text/format";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Attachments } from "@/features/new-run/attachments";
import { PlanEditor } from "@/features/plan/plan-editor";
import { countEdits, editsLeft } from "@/features/plan/plan-edits";
import { callApi } from "@/host/call-api";
import { Button, ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { type CaseForm, caseForm, formCase, variableNames } from "./case-form";
import { Columns } from "./columns";
import { SaveBar } from "./save-bar";
import { suiteLink } from "./suite-link";
import { TextField } from "./text-field";
import { useCasePreview } from "./use-case-preview";
import { useDraft } from "./use-draft";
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
  const draft = useDraft(`case-${head.id}-${entry?.id ?? ""}`, head.version, caseForm(entry ?? {}));
  const { form, change } = draft;
  const edited = formCase(form, entry ?? {});
  const save = (overwrite: boolean): void =>
    draft.save(
      (base) =>
        callApi(`/api/internal/suites/${head.id}/case`, {
          method: "PUT",
          body: { base, replaces: entry?.id, case: edited },
        }),
      () => {
        router.push(suiteLink(head));
        router.refresh();
      },
      overwrite,
    );
  const files = Object.keys(form.files ?? {}).length;
  const previewing = useCasePreview(settings, draft.changed || entry ? edited : null);
  const [ended, setEnded] = useState(0);
  const reword = (texts: Pick<CaseForm, "task" | "system">): void => {
    const textsOf = ({ task, system }: CaseForm): { task: string; system: string } => ({
      task: task ?? "",
      system: system ?? "",
    });
    const { checks, waive } = editsLeft(form, textsOf(form), textsOf({ ...form, ...texts }));
    setEnded(ended + countEdits(form) - countEdits({ ...form, checks, waive }));
    change({ ...texts, checks, waive });
  };

  return (
    <Columns
      aside={
        <PlanEditor
          {...previewing}
          edits={form}
          ended={draft.changed ? ended : 0}
          verifiers={verifiers}
          readers={null}
          ownChecksByDefault={settings.readDemands === false}
          onChange={(changes) => {
            setEnded(0);
            change(changes);
          }}
        />
      }
      foot={
        <SaveBar draft={draft} onSave={save}>
          {!draft.changed && <ButtonLink href={suiteLink(head)}>Back to the cases</ButtonLink>}
        </SaveBar>
      }
    >
      <Card title={entry ? `Case ${entry.id}` : "New case"}>
        <div className="space-y-4 p-4">
          <TextField
            label="Task"
            rows={4}
            value={form.task}
            placeholder={settings.template ?? "List 5 risks of a database move, and save them to risks.md"}
            hint={
              settings.template
                ? "Leave it empty to use the suite's template."
                : "Write {{name}} to make a variable."
            }
            onChange={(task) => reword({ task })}
          />
          <VariableFields
            names={variableNames(form, settings)}
            variables={form.variables}
            onChange={(variables) => change({ variables })}
          />
          <TextField
            label="System prompt"
            value={form.system}
            placeholder={settings.system ?? undefined}
            hint={settings.system ? "Leave it empty to use the suite's." : undefined}
            onChange={(system) => reword({ system })}
          />
          <Attachments
            title="Context"
            noun="document"
            nameLabel="Name"
            items={form.context}
            onChange={(context) => change({ context })}
          />
          {typeof form.output === "string" && (
            <div className="space-y-2">
              <TextField
                label="Output"
                rows={4}
                value={form.output}
                hint={`A case with an output is only verified: no model does its task.${files > 0 ? ` It comes with ${plural(files, "file")}.` : ""}`}
                onChange={(output) => change({ output: output ?? "" })}
              />
              <Button onClick={() => change({ output: null, files: null, usage: null })}>
                Remove the output
              </Button>
            </div>
          )}
          <InputField
            label="Id"
            hint={
              entry
                ? "Results are paired by it. Another id starts a new history."
                : "Made from the task if left empty."
            }
            maxLength={200}
            value={form.id ?? ""}
            onChange={({ target }) => change({ id: target.value })}
          />
        </div>
      </Card>
    </Columns>
  );
}
