"use client";

import { readRubric, writeRubric } from "@crosscheck/core/input/read-rubric";
import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { SuiteCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import { type ReactNode, useState } from "react";
import { OptionControl } from "@/features/plan/option-control";
import type { OptionField } from "@/features/plan/option-fields";
import { withoutBlankQuestions } from "@/features/plan/plan-edits";
import { QuestionsEditor } from "@/features/plan/questions-editor";
import { PassAtField } from "@/features/plan/test-fields";
import { TagsInput } from "@/features/tags/tags-input";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Card } from "@/ui/card";
import { Checkbox } from "@/ui/checkbox";
import { Fold } from "@/ui/fold";
import { Form } from "@/ui/form";
import { JsonField } from "@/ui/json-field";
import { CasePreview } from "./case-preview";
import { ChecksEditor } from "./checks-editor";
import { Columns } from "./columns";
import { RubricField, type RubricForm } from "./rubric-field";
import { SaveBar } from "./save-bar";
import { TextField } from "./text-field";
import { VariantsEditor } from "./variants-editor";

type Settings = Pick<SuiteSettings, "waive" | "readDemands" | "passAt" | "asIs">;

const waived: OptionField = {
  name: "waive",
  label: "Waived demands",
  hint: "Exact words of a task or system prompt that need no check, in every case that has them.",
  kind: "lines",
  choices: [],
  fallback: undefined,
};

function DemandSettings({
  settings,
  onChange,
}: {
  settings: Settings;
  onChange(changes: Settings): void;
}): ReactNode {
  return (
    <Card title="Demands of every case">
      <div className="space-y-4 p-4">
        <OptionControl
          field={waived}
          value={settings.waive ?? undefined}
          onChange={(lines) => onChange({ waive: Array.isArray(lines) ? lines : null })}
        />
        <Checkbox
          checked={settings.readDemands === false}
          hint="No demand is read from the tasks. Each case is held to its checks and the suite's, unless it says otherwise."
          onChange={(only) => onChange({ readDemands: only ? false : null })}
        >
          Own checks only
        </Checkbox>
        <Checkbox
          checked={settings.asIs === true}
          hint="Every batch sends the prompts exactly as written, and repairs nothing."
          onChange={(asIs) => onChange({ asIs: asIs || null })}
        >
          Always as is
        </Checkbox>
        <PassAtField value={settings.passAt} onChange={(passAt) => onChange({ passAt })} />
      </div>
    </Card>
  );
}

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
    // Every key is there, or one that somebody else adds would be taken for an edit.
    ...{ description: null, template: null, system: null, checks: null, waive: null, readDemands: null },
    passAt: null,
    variants: null,
    questions: null,
    useRubric: null,
    tags: null,
    targets: null,
    asIs: null,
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
  const form = useForm({
    initial: settingsForm(head.settings),
    keep: `settings-${head.id}`,
    version: head.version,
    send: (values, { base, opened, conflict }) =>
      send(
        api.internal.suites[":id"].settings.$put({
          param: { id: head.id },
          json: {
            base: conflict ? null : base,
            changes: changesIn(
              { ...values, questions: withoutBlankQuestions(values.questions) },
              opened,
              verifiers,
            ),
          },
        }),
      ),
  });
  const { values, change } = form;
  const [focused, setFocused] = useState(0);
  const variant = values.variants?.[focused] ?? values.variants?.[0];
  const variables = Object.keys(sample?.variables ?? {})
    .slice(0, 12)
    .map((name) => `{{${name}}}`);
  return (
    <Form form={form}>
      <Columns
        aside={
          <CasePreview
            title={
              sample ? `Case ${sample.id}, as it runs${variant ? ` under ${variant.id}` : ""}` : undefined
            }
            settings={{ ...values, variants: variant && [variant], rubric: null, targets: null }}
            entry={sample}
          />
        }
      >
        <Card title="Shared by every case">
          <div className="space-y-4 p-4">
            <TextField label="Description" rows={1} {...form.bind("description")} />
            <TextField
              label="Template"
              rows={3}
              {...form.bind("template")}
              placeholder="List {{count}} uses of {{topic}}."
              hint={`The task of each case that has none. With {{task}} in it, it wraps the others too.${variables.length > 0 ? ` Variables: ${variables.join(", ")}.` : ""}`}
            />
            <TextField
              label="System prompt"
              rows={3}
              {...form.bind("system")}
              hint="For each case that has none of its own. It may use variables, and its demands count as the task's do."
            />
            <RubricField {...form.bind("rubric")} rubrics={rubrics} />
            <Fold title="Targets and tags" note={Boolean(values.targets || values.tags) && "set"}>
              <JsonField
                label="Targets"
                hint="Models with settings, by name. A batch gives each its own column."
                placeholder='{"cold": {"model": "ollama/qwen3:8b", "temperature": 0}}'
                {...form.bind("targets")}
              />
              <TagsInput
                value={values.tags}
                onChange={(tags) => change({ tags })}
                hint="Of every case, unless it has its own of the same name."
              />
            </Fold>
          </div>
        </Card>
        <VariantsEditor
          variants={values.variants ?? []}
          onChange={(variants) => change({ variants: variants.length > 0 ? variants : null })}
          onFocus={setFocused}
        />
        <ChecksEditor
          title="Checks of every case"
          none="Each task's own demands are checked without any. A check here replaces what its verifier reads from the tasks."
          checks={values.checks ?? []}
          verifiers={verifiers}
          onChange={(checks) => change({ checks })}
        />
        <Card title="Questions on every case">
          <div className="pt-1.5">
            <QuestionsEditor
              questions={values.questions ?? []}
              onChange={(questions) => change({ questions })}
            />
          </div>
          <div className="border-t px-4 py-2.5">
            <Checkbox
              checked={values.useRubric === false}
              hint="The judge only answers questions, unless a case says otherwise."
              onChange={(none) => change({ useRubric: none ? false : null })}
            >
              No score
            </Checkbox>
          </div>
        </Card>
        <DemandSettings settings={values} onChange={change} />
        <SaveBar form={form} />
      </Columns>
    </Form>
  );
}
