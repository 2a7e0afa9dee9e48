import type { ImportChoices } from "@crosscheck/core/input/preview-import";
import { listOf, plural } from "@crosscheck/core/text/format";
import type { SuiteHead, SuiteSummary } from "@crosscheck/server/suites/find-suite";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { type FormState, useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { Form, Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Radios } from "@/ui/radios";
import { CasesFileCard } from "./cases-file-card";
import { ColumnsCard } from "./columns-card";
import { EncodingCard } from "./encoding-card";
import type { Destination } from "./import-worker";
import { ChangesCard, ResultCard } from "./preview-cards";
import { PromptfooCard } from "./promptfoo-card";
import { type Import, type Readers, useImport } from "./use-import";

interface ImportValues {
  choices: ImportChoices;
  /** Null until one is typed. */
  name: string | null;
  replace: boolean;
}

function destinationOf({ name, target }: Import, replace: boolean): Destination {
  return { name, into: target && { id: target.id, base: target.version, replace } };
}

export function FileImport({
  file,
  into,
  readers,
}: {
  file: File;
  into: SuiteHead | null;
  readers: Readers;
}): ReactNode {
  const form = useForm<ImportValues, SuiteSummary | undefined>({
    initial: { choices: {}, name: null, replace: false },
    send: async ({ replace }) => state.reader?.ask("save", destinationOf(state, replace)),
    goTo: (suite) => `/suites/${suite?.id}`,
  });
  const { choices, name } = form.values;
  const state: Import = useImport(file, choices, name, into, readers);
  return (
    <>
      {(state.wanted !== undefined || state.cases) && (
        <CasesFileCard
          wanted={state.wanted}
          chosen={state.cases}
          onChoose={(cases) => {
            form.change({ choices: {} });
            state.giveCases(cases);
          }}
        />
      )}
      {state.missing && <PromptfooCard missing={state.missing} added={state.added} onAdd={state.addFiles} />}
      {state.sample && (
        <EncodingCard
          encoding={choices.encoding}
          sample={state.sample}
          onChange={(encoding) => form.change({ choices: { template: choices.template, encoding } })}
        />
      )}
      {state.wanted === undefined && <ReadFile form={form} state={state} into={into} />}
    </>
  );
}

interface ReadFileProps {
  form: FormState<ImportValues>;
  state: Import;
  into: SuiteHead | null;
}

function ReadFile({ form, state, into }: ReadFileProps): ReactNode {
  const { reader, preview, error, name, target, current } = state;
  const { value: choices, onChange: setChoices } = form.bind("choices");

  if (!preview || !reader) {
    const { delimiter, ...others } = choices;
    if (error)
      return (
        <Notice>
          <p className="whitespace-pre-line">{error}</p>
          {delimiter !== undefined && (
            <Button className="mt-2" onClick={() => setChoices(others)}>
              Undo the choice of separator
            </Button>
          )}
        </Notice>
      );
    return (
      <p role="status" className="flex items-center gap-2 px-4 py-8 text-sm text-muted">
        <LoaderCircle className="size-4 motion-safe:animate-spin" /> Reading the file…
      </p>
    );
  }
  const destination = destinationOf(state, form.values.replace);
  const changed = listOf(preview.fields.map((field) => (field === "system" ? "system prompt" : field)));
  const modes = [
    {
      value: false,
      label: "Add to its cases",
      hint: `One with the same id gets the file's ${changed || "fields"}, and keeps the rest.`,
    },
    { value: true, label: "Replace its cases", hint: "Earlier versions keep them." },
  ];
  return (
    <>
      <ColumnsCard
        preview={preview}
        choices={choices}
        inherited={target?.settings.template}
        onChange={setChoices}
      />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="min-w-0 space-y-4">
          {destination.into && !preview.problem && (
            <ChangesCard reader={reader} question={current ? JSON.stringify([destination, choices]) : null} />
          )}
          <ResultCard preview={state.missing ? { ...preview, settings: {} } : preview} />
        </div>
        <Card title="Save">
          <Form form={form} className="space-y-3 p-4 text-sm">
            {!into && (
              <InputField
                label="Name of the suite"
                required
                maxLength={100}
                {...form.field("name")}
                value={name}
              />
            )}
            {target && target.caseCount > 0 && (
              <Radios
                legend={`${target.name} has ${plural(target.caseCount, "case")} already.`}
                choices={modes}
                {...form.bind("replace")}
              />
            )}
            <Notice>{form.error ?? error}</Notice>
            <Submit form={form} busy={form.busy || !current} disabled={!current || preview.problem !== null}>
              Import {plural(preview.count, "case")}
            </Submit>
          </Form>
        </Card>
      </div>
    </>
  );
}
