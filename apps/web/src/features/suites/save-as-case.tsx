"use client";

import type { SuitePage } from "@crosscheck/server/suites/list-suites";
import type { SavedCase } from "@crosscheck/server/suites/save-run-as-case";
import { ListPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { keepText, keptText } from "@/host/kept-text";
import { withQuery } from "@/host/query";
import { useAnswer } from "@/host/use-answer";
import { useForm } from "@/host/use-form";
import { Button, ButtonLink } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { InputField, SelectField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";

/** Adds any run's task to a suite. Render it only for members and admins. `inline` looks like a link. */
export function SaveAsCase({ runId, inline }: { runId: string; inline?: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      {inline ? (
        <button type="button" className="link" onClick={() => setOpen(true)}>
          Save as case
        </button>
      ) : (
        <Button onClick={() => setOpen(true)}>
          <ListPlus /> Save as case
        </Button>
      )}
      {open && (
        <Dialog
          title="Save as a case"
          text="The task, its system prompt, its context and any edited checks join a suite, to be run again with it. The output does not."
          onClose={() => setOpen(false)}
        >
          <Destination runId={runId} onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

const lastChoice = "last-suite";

const listSuites = (): Promise<SuitePage> => send(api.v1.suites.$get({ query: { limit: "500" } }));

function Destination({ runId, onDone }: { runId: string; onDone(): void }): ReactNode {
  const { answer, error } = useAnswer("suites", listSuites);
  const suites = answer?.items ?? [];
  const [saved, setSaved] = useState<SavedCase | null>(null);
  const form = useForm({
    initial: {
      suite: (suites.find(({ id }) => id === keptText(lastChoice)) ?? suites[0])?.id ?? "",
      name: "",
    },
    send: ({ suite, name }) =>
      send(
        api.internal.runs[":id"].case.$post({
          param: { id: runId },
          json: suite ? { suite } : { newSuite: name },
        }),
      ),
    after(result) {
      keepText(lastChoice, result.suite.id);
      setSaved(result);
    },
    refresh: false,
  });

  if (error) return <Notice>{error}</Notice>;
  if (!answer)
    return (
      <p role="status" className="h-24 text-sm text-muted">
        Loading the suites…
      </p>
    );
  if (saved) {
    const { suite, caseId, added } = saved;
    return (
      <>
        <Notice tone="info">
          {added
            ? `Saved in version ${suite.version} of ${suite.name}.`
            : `${suite.name} has this case already.`}
        </Notice>
        <div className="flex gap-2">
          <Button autoFocus variant="primary" onClick={onDone}>
            Done
          </Button>
          <ButtonLink href={withQuery(`/suites/${suite.id}`, { case: caseId })}>Open the case</ButtonLink>
        </div>
      </>
    );
  }
  return (
    <Form form={form} className="space-y-4">
      {suites.length > 0 && (
        <SelectField label="Suite" autoFocus {...form.field("suite")}>
          {suites.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
          <option value="">A new suite…</option>
        </SelectField>
      )}
      {form.values.suite === "" && (
        <InputField
          label="Name of the new suite"
          autoFocus={suites.length === 0}
          required
          maxLength={100}
          autoComplete="off"
          {...form.field("name")}
        />
      )}
      <FormError form={form} />
      <Submit form={form}>Save the case</Submit>
    </Form>
  );
}
