"use client";

import { plural } from "@crosscheck/core/text/format";
import type { EndpointSummary } from "@crosscheck/server/models/manage-endpoints";
import type { ConnectionTest } from "@crosscheck/server/models/test-endpoint";
import { useRouter } from "next/navigation";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { callApi } from "@/host/call-api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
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
  const router = useRouter();
  const [form, setForm] = useState(() => formOf(saved));
  // An outcome is shown only for the form that it came from.
  const [tried, setTried] = useState<{
    form: EndpointForm;
    by: "test" | "save";
    result?: ConnectionTest;
  } | null>(null);
  const { busy, error, perform } = useAction();
  const fields = { form, change: (changes: Partial<EndpointForm>) => setForm({ ...form, ...changes }) };
  const path = `/api/internal/endpoints${saved ? `/${saved.name}` : ""}`;
  const body = bodyOf(form);

  const outcome = tried?.form === form ? tried : null;
  const problem = outcome?.result?.problem;
  const connect = (): Promise<ConnectionTest> =>
    callApi(saved ? `${path}/test` : "/api/internal/endpoint-test", { body });

  const test = (): void => {
    if (busy) return;
    setTried({ form, by: "test" });
    perform(connect, (result) => setTried({ form, by: "test", result }));
  };
  const save = (event: SubmitEvent): void => {
    event.preventDefault();
    if (busy) return;
    setTried({ form, by: "save" });
    const connectsAnew = form.url !== saved?.url || form.apiKey !== "" || form.headers !== "";
    perform(
      async () => {
        const result = connectsAnew && !outcome?.result ? await connect() : null;
        if (result?.problem) return result;
        await callApi(path, { method: saved ? "PUT" : "POST", body });
        return null;
      },
      (failed) => {
        if (failed) return setTried({ form, by: "save", result: failed });
        onClose();
        router.refresh();
      },
    );
  };
  return (
    <Dialog
      title={saved ? `Edit ${saved.name}` : "Add an endpoint"}
      text={introduction(saved)}
      onClose={onClose}
    >
      <form onSubmit={save} className="space-y-3">
        {saved?.source !== "environment" && <AddressFields {...fields} saved={saved} />}
        <OptionFields {...fields} />
        <Notice>{outcome && (error ?? problem)}</Notice>
        <Notice tone="info">{outcome?.result?.problem === null && found(outcome.result)}</Notice>
        <div className="flex justify-end gap-2 pt-1">
          <Button busy={busy && tried?.by === "test"} onClick={test}>
            Test connection
          </Button>
          <Button type="submit" variant="primary" busy={busy && tried?.by === "save"}>
            {saved ? "Save" : "Add"}
            {problem && " anyway"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
