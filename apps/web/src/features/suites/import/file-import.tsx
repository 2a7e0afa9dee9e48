import type { ImportChoices } from "@crosscheck/core/input/preview-import";
import { listOf, plural } from "@crosscheck/core/text/format";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import { LoaderCircle } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { Notice } from "@/ui/notice";
import { ChangesCard } from "./changes-card";
import { ColumnsCard } from "./columns-card";
import { EncodingCard } from "./encoding-card";
import { ResultCard } from "./result-card";
import { type Import, useImport } from "./use-import";

export function FileImport({ file, into }: { file: File; into: SuiteHead | null }): ReactNode {
  const [choices, setChoices] = useState<ImportChoices>({});
  const [typedName, setName] = useState<string | null>(null);
  const state = useImport(file, choices, typedName, into);
  return (
    <>
      {state.sample && (
        <EncodingCard
          encoding={choices.encoding}
          sample={state.sample}
          onChange={(encoding) => setChoices({ template: choices.template, encoding })}
        />
      )}
      <ReadFile {...{ state, into, choices, setChoices, setName }} />
    </>
  );
}

interface ReadFileProps {
  state: Import;
  into: SuiteHead | null;
  choices: ImportChoices;
  setChoices(choices: ImportChoices): void;
  setName(name: string): void;
}

function ReadFile({ state, into, choices, setChoices, setName }: ReadFileProps): ReactNode {
  const router = useRouter();
  const saving = useAction();
  const [replace, setReplace] = useState(false);
  const { reader, preview, error, name, target, current } = state;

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
  const destination = { name, into: target && { id: target.id, base: target.version, replace } };
  const save = (): void =>
    saving.perform(
      () => reader.ask("save", destination),
      ({ id }) => router.push(`/suites/${id}`),
    );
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
          <ResultCard preview={preview} />
        </div>
        <Card title="Save">
          <form
            className="space-y-3 p-4 text-sm"
            onSubmit={(event) => {
              event.preventDefault();
              save();
            }}
          >
            {!into && (
              <InputField
                label="Name of the suite"
                required
                maxLength={100}
                value={name}
                onChange={(event) => setName(event.target.value)}
              />
            )}
            {target && target.caseCount > 0 && (
              <fieldset className="min-w-0 space-y-1.5">
                <legend className="mb-1.5">
                  {target.name} has {plural(target.caseCount, "case")} already.
                </legend>
                {modes.map(({ value, label, hint }) => (
                  <label key={label} className="flex items-start gap-2">
                    <input
                      type="radio"
                      name="mode"
                      className="mt-1 accent-accent"
                      checked={replace === value}
                      onChange={() => setReplace(value)}
                    />
                    <span>
                      <span className="block font-medium">{label}</span>
                      <span className="block text-xs text-muted">{hint}</span>
                    </span>
                  </label>
                ))}
              </fieldset>
            )}
            <Notice>{saving.error ?? error}</Notice>
            <Button
              type="submit"
              variant="primary"
              busy={saving.busy || !current}
              disabled={!current || preview.problem !== null}
            >
              Import {plural(preview.count, "case")}
            </Button>
          </form>
        </Card>
      </div>
    </>
  );
}
