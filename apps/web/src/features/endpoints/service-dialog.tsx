"use client";

import type { ServiceTest } from "@crosscheck/server/ledger/test-service";
import type { ServiceSummary } from "@crosscheck/server/models/manage-services";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Checkbox } from "@/ui/checkbox";
import { Dialog } from "@/ui/dialog";
import { InputField, SelectField, TextareaField } from "@/ui/field";
import { Fold } from "@/ui/fold";
import { Form, Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { type ServiceForm, serviceForm, serviceInput } from "./service-form";

const verbatim = { spellCheck: false, autoCapitalize: "none", autoComplete: "off" };

const optional = [
  { name: "usage", label: "Path to usage", placeholder: "usage" },
  { name: "context", label: "Path to context", placeholder: "sources" },
  { name: "transcript", label: "Path to transcript", placeholder: "messages" },
  { name: "timeoutSeconds", label: "Seconds allowed", placeholder: "300", type: "number", min: 1 },
  { name: "retries", label: "Retries", placeholder: "2", type: "number", min: 0, max: 10 },
  { name: "concurrency", label: "Most at once", placeholder: "No limit", type: "number", min: 1 },
] as const;

export function testService(values: ServiceForm, saved: ServiceSummary | null): Promise<ServiceTest> {
  return send(api.internal["service-test"].$post({ json: { ...serviceInput(values), saved: saved?.name } }));
}

export function TestResult({ result }: { result: ServiceTest | null }): ReactNode {
  return (
    <>
      <Notice>{result?.problem}</Notice>
      <Notice tone="info">{result?.problem === null && `It answered: ${result.answer}`}</Notice>
    </>
  );
}

export function ServiceDialog({
  saved,
  onClose,
}: {
  saved: ServiceSummary | null;
  onClose(): void;
}): ReactNode {
  const [tested, setTested] = useState<{ of: string; result: ServiceTest } | null>(null);
  const testing = useAction();
  const form = useForm({
    initial: serviceForm(saved),
    async send(values): Promise<void> {
      const json = serviceInput(values);
      await (saved
        ? api.internal.services[":id"].$put({ param: { id: saved.name }, json })
        : api.internal.services.$post({ json }));
    },
    after: onClose,
    stays: true,
  });
  const { values } = form;
  const shown = JSON.stringify(values);
  const test = (): void => {
    form.clear();
    setTested(null);
    testing.perform(
      async () => testService(values, saved),
      (result) => setTested({ of: shown, result }),
    );
  };
  const set = optional.filter(({ name }) => values[name] !== "").length;
  return (
    <Dialog
      title={saved ? `Edit target/${saved.name}` : "Add a service"}
      text="Everyone who may start a run can send it tasks. Test sends it one: “Say hello.”"
      onClose={onClose}
    >
      <Form form={form} className="space-y-3">
        {!saved && (
          <InputField
            label="Name"
            hint={`As a producer it is target/${values.name || "name"}.`}
            required
            maxLength={60}
            {...verbatim}
            {...form.field("name")}
          />
        )}
        <div className="grid grid-cols-[6.5rem_minmax(0,1fr)] gap-3">
          <SelectField label="Method" {...form.field("method")}>
            {["POST", "GET", "PUT", "PATCH"].map((method) => (
              <option key={method}>{method}</option>
            ))}
          </SelectField>
          <InputField
            label="Address"
            required
            inputMode="url"
            placeholder="https://host/chat"
            {...verbatim}
            {...form.field("url")}
          />
        </div>
        <TextareaField
          label="Headers"
          hint="One a line. Stored encrypted, never shown again, and sent only to this address."
          rows={2}
          placeholder={values.keepsHeaders ? "Saved" : "Authorization: Bearer …"}
          {...verbatim}
          {...form.field("headers")}
        />
        {saved && saved.headers !== "none" && values.headers === "" && (
          <Checkbox {...form.check("keepsHeaders")} hint="Untick to remove them.">
            Keep the saved ones
          </Checkbox>
        )}
        {values.method !== "GET" && (
          <TextareaField
            label="Body"
            hint="JSON. {{task}}, {{messages}}, {{system}}, {{context}} and a case's variables are filled in."
            className="[&_textarea]:font-mono [&_textarea]:text-xs"
            rows={4}
            {...verbatim}
            {...form.field("body")}
          />
        )}
        <InputField
          label="Path to the answer"
          hint="In the JSON reply. Empty takes the whole reply."
          placeholder="choices.0.message.content"
          {...verbatim}
          {...form.field("output")}
        />
        <Fold title="More paths, and limits" note={set > 0 && `${set} set`}>
          <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
            {optional.map((field) => (
              <InputField key={field.name} {...verbatim} {...field} {...form.field(field.name)} />
            ))}
          </div>
        </Fold>
        <Notice>{form.error ?? testing.error}</Notice>
        <TestResult result={tested?.of === shown ? tested.result : null} />
        <div className="flex justify-end gap-2 pt-1">
          <Button busy={testing.busy} onClick={test}>
            Test
          </Button>
          <Submit form={form}>{saved ? "Save" : "Add"}</Submit>
        </div>
      </Form>
    </Dialog>
  );
}
