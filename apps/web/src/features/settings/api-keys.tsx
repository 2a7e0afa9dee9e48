"use client";

import type { ApiKeySummary } from "@crosscheck/server/team/api-keys";
import type { Project } from "@crosscheck/server/team/projects";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField, SelectField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { ShownOnce } from "@/ui/shown-once";
import { Time } from "@/ui/time";
import { useConfirm } from "@/ui/use-confirm";

export function ApiKeys({ keys, projects }: { keys: ApiKeySummary[]; projects: Project[] }): ReactNode {
  const router = useRouter();
  const [created, setCreated] = useState<string | null>(null);
  const form = useForm({
    initial: { name: "", project: "" },
    send: (json) => send(api.internal["api-keys"].$post({ json })),
    after: ({ apiKey }) => setCreated(apiKey),
  });
  const [ask, question] = useConfirm();
  const revoke = (key: ApiKeySummary): void =>
    ask({
      title: `Revoke the key “${key.name}”?`,
      text: "Whatever uses it will be refused from now on.",
      action: "Revoke",
      onConfirm: () =>
        form.perform(
          () => send(api.internal["api-keys"][":id"].$delete({ param: { id: key.id } })),
          router.refresh,
        ),
    });
  const fresh = keys.find(({ hint }) => created?.startsWith(hint));
  return (
    <Card
      title="Your API keys"
      aside={
        <a href={api.v1["openapi.json"].$path()} className="link">
          OpenAPI document
        </a>
      }
    >
      <ul className="text-sm">
        {keys.map((key) => (
          <li key={key.id} className="flex items-center gap-x-4 border-b px-4 py-2">
            <div className="min-w-0 items-baseline gap-x-4 sm:flex">
              <p className="min-w-0 font-medium">{key.name}</p>
              <code className="shrink-0 text-xs text-muted">{key.hint}…</code>
              {key.project && <p className="text-xs text-muted">Gateway and traces of {key.project.name}</p>}
            </div>
            <span className="ml-auto text-xs text-muted">
              <Time iso={key.createdAt} />
            </span>
            <Button variant="quiet" aria-label={`Revoke ${key.name}`} onClick={() => revoke(key)}>
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      <Form form={form} className="space-y-3 p-4">
        <div className="flex flex-wrap items-end gap-2">
          <InputField
            label="Name of a new key"
            className="max-w-xs flex-1 basis-40"
            required
            placeholder="CI"
            {...form.field("name")}
          />
          {projects.length > 0 && (
            <SelectField label="Access" className="max-w-xs flex-1 basis-56" {...form.field("project")}>
              <option value="">All that your role may do</option>
              {projects.map(({ id, name }) => (
                <option key={id} value={id}>
                  Gateway and traces of {name}
                </option>
              ))}
            </SelectField>
          )}
          <Submit form={form} variant="plain">
            Create key
          </Submit>
        </div>
        <FormError form={form} />
        {created && fresh && (
          <ShownOnce
            text={`Copy the key now: it is not shown again. ${fresh.project ? "It can read nothing." : "It carries your role."}`}
            value={created}
          />
        )}
      </Form>
      {question}
    </Card>
  );
}
