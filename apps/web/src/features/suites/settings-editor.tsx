"use client";

import { readRubric, writeRubric } from "@crosscheck/core/input/read-rubric";
import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { SuiteCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { callApi } from "@/host/call-api";
import { Card } from "@/ui/card";
import { CasePreview } from "./case-preview";
import { ChecksEditor } from "./checks-editor";
import { Columns } from "./columns";
import { DemandSettings } from "./demand-settings";
import { RubricField, type RubricForm } from "./rubric-field";
import { SaveBar } from "./save-bar";
import { TextField } from "./text-field";
import { useDraft } from "./use-draft";

interface SettingsEditorProps {
  head: SuiteHead;
  sample: SuiteCase | null;
  verifiers: VerifierEntry[];
  rubrics: string[];
}

type SettingsForm = Omit<SuiteSettings, "rubric"> & { rubric: RubricForm };

function settingsForm({ rubric, ...settings }: SuiteSettings): SettingsForm {
  const isOwn = typeof rubric === "object" && rubric !== null;
  return {
    ...settings,
    rubric: isOwn ? { name: null, text: writeRubric(rubric) } : { name: rubric ?? "", text: null },
  };
}

/** Only what was touched is sent, so that somebody else's change to the rest stays. */
function changesIn(form: SettingsForm, opened: SettingsForm, verifiers: VerifierEntry[]): SuiteSettings {
  const { name, text } = form.rubric;
  const keys = (Object.keys(form) as (keyof SettingsForm)[]).filter(
    (key) => JSON.stringify(form[key]) !== JSON.stringify(opened[key]),
  );
  const rubric = (): SuiteSettings["rubric"] =>
    name === null ? readRubric(text ?? "", "The rubric", verifiers) : name || null;
  return Object.fromEntries(keys.map((key) => [key, key === "rubric" ? rubric() : form[key]]));
}

export function SettingsEditor({ head, sample, verifiers, rubrics }: SettingsEditorProps): ReactNode {
  const router = useRouter();
  const draft = useDraft(`settings-${head.id}`, head.version, settingsForm(head.settings));
  const { form, change } = draft;
  const save = (overwrite: boolean): void =>
    draft.save(
      async (base) =>
        callApi(`/api/internal/suites/${head.id}/settings`, {
          method: "PUT",
          body: { base, changes: changesIn(form, draft.opened, verifiers) },
        }),
      router.refresh,
      overwrite,
    );
  const variables = Object.keys(sample?.variables ?? {})
    .slice(0, 12)
    .map((name) => `{{${name}}}`);
  return (
    <Columns
      aside={
        <CasePreview
          title={sample ? `Case ${sample.id}, as it runs` : undefined}
          settings={{ ...form, rubric: null }}
          entry={sample}
        />
      }
    >
      <Card title="Shared by every case">
        <div className="space-y-4 p-4">
          <TextField
            label="Description"
            rows={1}
            value={form.description}
            onChange={(description) => change({ description })}
          />
          <TextField
            label="Template"
            rows={3}
            value={form.template}
            placeholder="List {{count}} uses of {{topic}}."
            hint={`The task of each case that has none. With {{task}} in it, it wraps the others too.${variables.length > 0 ? ` Variables: ${variables.join(", ")}.` : ""}`}
            onChange={(template) => change({ template })}
          />
          <TextField
            label="System prompt"
            rows={3}
            value={form.system}
            hint="For each case that has none of its own. It may use variables, and its demands count as the task's do."
            onChange={(system) => change({ system })}
          />
          <RubricField value={form.rubric} rubrics={rubrics} onChange={(rubric) => change({ rubric })} />
        </div>
      </Card>
      <ChecksEditor
        title="Checks of every case"
        none="Each task's own demands are checked without any. A check here replaces what its verifier reads from the tasks."
        checks={form.checks ?? []}
        verifiers={verifiers}
        onChange={(checks) => change({ checks })}
      />
      <DemandSettings settings={form} onChange={change} />
      <SaveBar draft={draft} onSave={save} />
    </Columns>
  );
}
