"use client";

import { listOf } from "@crosscheck/core/text/format";
import { stoodInFor } from "@crosscheck/core/verifiers/elsewhere/elsewhere";
import type { TriedCase } from "@crosscheck/server/batches/try-saved-case";
import type { SuitePage } from "@crosscheck/server/suites/list-suites";
import type { CaseProposal } from "@crosscheck/server/suites/rejection";
import { ListPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { keepText, keptText } from "@/host/kept-text";
import { withQuery } from "@/host/query";
import { useAnswer } from "@/host/use-answer";
import { useForm } from "@/host/use-form";
import { Button, ButtonLink } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { InputField, SelectField, TextareaField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { CaseTrial } from "./case-trial";

/** Adds any run's task to a suite. Render it only for members and admins. `inline` looks like a link. */
export function SaveAsCase({
  runId,
  attempt,
  inline,
}: {
  runId: string;
  attempt?: number;
  inline?: boolean;
}): ReactNode {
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
          text="Adds this run's task and checks to a suite, so that every batch tests it. The output is left out."
          onClose={() => setOpen(false)}
        >
          <Destination runId={runId} attempt={attempt} onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

const lastChoice = "last-suite";

function load(asked: string): Promise<[SuitePage, CaseProposal]> {
  const [id, attempt] = JSON.parse(asked);
  return Promise.all([
    send(api.v1.suites.$get({ query: { limit: "500" } })),
    send(api.internal.runs[":id"].case.$get({ param: { id }, query: attempt ? { attempt } : {} })),
  ]);
}

function Destination({
  runId,
  attempt,
  onDone,
}: {
  runId: string;
  attempt?: number;
  onDone(): void;
}): ReactNode {
  const { answer, error } = useAnswer(JSON.stringify([runId, attempt?.toString()]), load);
  const [{ items: suites = [] } = {}, proposal] = answer ?? [];
  const [saved, setSaved] = useState<TriedCase | null>(null);
  const form = useForm({
    initial: {
      suite: (suites.find(({ id }) => id === keptText(lastChoice)) ?? suites[0])?.id ?? "",
      name: "",
      question: proposal?.question ?? "",
      expected: proposal?.expected ?? "",
      judge: proposal?.judge ?? "",
    },
    send: ({ suite, name, question, expected, judge }) =>
      send(
        api.v1.runs[":id"].case.$post({
          param: { id: runId },
          json: {
            ...(suite ? { suite } : { newSuite: name }),
            attempt: proposal?.attempt,
            question: question.trim() || null,
            expected: expected.trim() || null,
            judge: judge || null,
          },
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
    const { suite, caseId, added, trial } = saved;
    const leftOut = stoodInFor(saved.case.checks ?? []);
    return (
      <>
        <Notice tone="info">
          {added
            ? `Saved in version ${suite.version} of ${suite.name}.`
            : `${suite.name} has this case already.`}
        </Notice>
        {leftOut.length > 0 && (
          <Notice tone="info">
            A server runs no code, so the case has only a stand-in for {listOf(leftOut)}. It is inconclusive
            until you replace or remove that.
          </Notice>
        )}
        {trial && <CaseTrial {...trial} />}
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
      <TextareaField
        label="Question for the judge"
        hint={`${proposal?.question ? "Made from the reviewer's note. " : ""}A yes passes. The producer never sees it.`}
        rows={3}
        {...form.field("question")}
      />
      <TextareaField
        label="The right answer"
        hint={proposal?.hasExpected ? "Leave it empty to keep the run's own." : "Where there is one."}
        rows={2}
        {...form.field("expected")}
      />
      {(proposal?.isRejected || form.values.question || form.values.expected) && (
        <SelectField
          label="Judge"
          hint="For running the saved case on the rejected answer."
          {...form.field("judge")}
        >
          <option value="">None, so no question is answered</option>
          {proposal?.judges.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </SelectField>
      )}
      <FormError form={form} />
      <Submit form={form}>Save the case</Submit>
    </Form>
  );
}
