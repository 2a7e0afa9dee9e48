"use client";

import { type Rubric, rubricLimits } from "@crosscheck/core/judge/rubric";
import type { ModelInfo } from "@crosscheck/core/models/model";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef } from "react";
import { api, isConflict, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { InputField } from "@/ui/field";
import { Form, FormError } from "@/ui/form";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { useConfirm } from "@/ui/use-confirm";
import { CriteriaCard, idInput } from "./criteria-card";
import { asId, formOf, rubricOf } from "./rubric-form";
import { TrialCard } from "./trial-card";

interface RubricEditorProps {
  start: Rubric | null;
  /** The current version of the rubric that is edited. Null for a new rubric. */
  replaces: number | null;
  /** The key under which unsaved edits outlast a reload. */
  keptAs: string;
  models: ModelInfo[];
  verifiers: { id: string; title: string }[];
}

export function RubricEditor({ start, replaces, keptAs, models, verifiers }: RubricEditorProps): ReactNode {
  const router = useRouter();
  const form = useForm({
    initial: formOf(start, start && replaces !== null ? start.id : ""),
    keep: keptAs,
    version: replaces,
    send: (values) =>
      send(api.internal.rubrics.$post({ json: { rubric: rubricOf(values), replaces } })).catch((failure) => {
        if (isConflict(failure)) router.refresh();
        throw failure;
      }),
    goTo: ({ id }) => `/judges/rubrics/${id}`,
  });
  const { values, change } = form;
  const outdated = form.base !== replaces;
  const picker = useRef<HTMLInputElement>(null);
  const loading = useAction();

  const load = (file: File): void =>
    loading.perform(
      async () => {
        if (file.size > 4 * rubricLimits.file) throw new Error(`${file.name} is too large to be a rubric.`);
        const json = {
          name: file.name,
          text: decodeText(new Uint8Array(await file.arrayBuffer()), file.name),
        };
        return send(api.internal["rubric-file"].$post({ json }));
      },
      (rubric) => change(formOf(rubric, replaces === null ? rubric.id : values.id)),
    );
  const [ask, question] = useConfirm();
  const replace = (): void =>
    ask({
      title: `Replace version ${replaces} with your edits?`,
      text: `What was changed after version ${form.base} will not be in the new version.`,
      action: `Replace version ${replaces}`,
      onConfirm: form.submit,
    });
  const discard = (): void =>
    ask({
      title: "Discard your edits?",
      text: "The form goes back to what is saved.",
      action: "Discard",
      onConfirm: form.discard,
    });

  return (
    <div className="space-y-4">
      {outdated && (
        <Notice tone="warning">
          You began these edits at version {form.base}, and they lack what{" "}
          <Link href={`/judges/rubrics/${values.id}`} className="underline">
            version {replaces}
          </Link>{" "}
          has changed since. Discard them to edit that one.
        </Notice>
      )}
      <Form form={form} id="rubric" className="space-y-4" onSubmit={outdated ? replace : form.submit}>
        <div className="flex flex-wrap items-start justify-between gap-3">
          <InputField
            label="Rubric id"
            hint="What runs and suites name it by."
            className="w-64"
            {...idInput}
            disabled={replaces !== null}
            value={values.id}
            onChange={({ target }) => change({ id: asId(target.value) })}
          />
          <Button className="sm:mt-6" busy={loading.busy} onClick={() => picker.current?.click()}>
            <Upload /> Load a file
          </Button>
          <input
            ref={picker}
            hidden
            type="file"
            accept=".yaml,.yml,.json"
            onChange={({ target }) => {
              if (target.files?.[0]) load(target.files[0]);
              target.value = "";
            }}
          />
        </div>
        <Notice>{loading.error}</Notice>
        {(["criteria", "required"] as const).map((kind) => (
          <CriteriaCard
            key={kind}
            kind={kind}
            rows={values[kind]}
            verifiers={verifiers}
            onChange={(rows) => change({ [kind]: rows })}
          />
        ))}
      </Form>
      <TrialCard models={models} rubric={form} />
      <div className="action-bar">
        <FormError form={form} />
        <div className="flex flex-wrap items-center gap-2">
          <Button type="submit" form="rubric" variant="primary" busy={form.busy}>
            {replaces === null ? "Save the rubric" : "Save as a new version"}
          </Button>
          {form.changed && (
            <Button variant="quiet" onClick={discard}>
              Discard edits
            </Button>
          )}
          {replaces !== null && (
            <span className="text-xs text-muted">Past runs keep the version that scored them.</span>
          )}
        </div>
      </div>
      {question}
    </div>
  );
}
