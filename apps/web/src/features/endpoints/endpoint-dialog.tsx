"use client";

import { plural } from "@crosscheck/core/text/format";
import type { EndpointSummary } from "@crosscheck/server/models/manage-endpoints";
import type { ConnectionTest } from "@crosscheck/server/models/test-endpoint";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Form, Submit } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { AddressFields } from "./address-fields";
import { bodyOf, type EndpointForm, formOf } from "./endpoint-form";
import { OptionFields } from "./option-fields";

function introduction(saved: EndpointSummary | null): string {
  if (!saved) return "Everyone who may start a run can use its models, at this key's expense.";
  if (saved.source === "environment")
    return "Its address and key come from the environment, and are changed there.";
  return "A run that is under way keeps the address and key that it started with.";
}

function found({ models, examples }: ConnectionTest): string {
  const listed = models > 0 ? `, such as ${examples.join(", ")}` : "";
  return `Connected, with ${plural(models, "model")}${listed}.`;
}

/** Adds an endpoint, or edits a saved one. */
export function EndpointDialog({
  saved,
  onClose,
}: {
  saved: EndpointSummary | null;
  onClose(): void;
}): ReactNode {
  const route = api.internal.endpoints[":id"];
  const [tested, setTested] = useState<{ of: string; result: ConnectionTest } | null>(null);
  const testing = useAction();
  async function test(values: EndpointForm): Promise<ConnectionTest> {
    const json = bodyOf(values);
    const result = await send(
      saved
        ? route.test.$post({ param: { id: saved.name }, json })
        : api.internal["endpoint-test"].$post({ json }),
    );
    setTested({ of: JSON.stringify(values), result });
    return result;
  }
  const form = useForm({
    initial: formOf(saved),
    async send(values): Promise<boolean> {
      testing.clear();
      const connectsAnew = values.url !== saved?.url || values.apiKey !== "" || values.headers !== "";
      if (connectsAnew && !result && (await test(values)).problem) return false;
      const json = bodyOf(values);
      await (saved
        ? route.$put({ param: { id: saved.name }, json })
        : api.internal.endpoints.$post({ json }));
      return true;
    },
    after: (isSaved) => isSaved && onClose(),
    stays: true,
  });
  // A test's result is shown only for the values that it came from.
  const result = tested?.of === JSON.stringify(form.values) ? tested.result : null;
  const testOnly = (): void => {
    form.clear();
    setTested(null);
    testing.perform(() => test(form.values));
  };
  return (
    <Dialog
      title={saved ? `Edit ${saved.name}` : "Add an endpoint"}
      text={introduction(saved)}
      onClose={onClose}
    >
      <Form form={form} className="space-y-3">
        {saved?.source !== "environment" && <AddressFields form={form} saved={saved} />}
        <OptionFields form={form} />
        <Notice>{form.error ?? testing.error ?? result?.problem}</Notice>
        <Notice tone="info">{result?.problem === null && found(result)}</Notice>
        <div className="flex justify-end gap-2 pt-1">
          <Button busy={testing.busy} onClick={testOnly}>
            Test connection
          </Button>
          <Submit form={form}>
            {saved ? "Save" : "Add"}
            {result?.problem && " anyway"}
          </Submit>
        </div>
      </Form>
    </Dialog>
  );
}
