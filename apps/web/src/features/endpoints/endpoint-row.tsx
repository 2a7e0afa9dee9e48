"use client";

import { plural } from "@crosscheck/core/text/format";
import { gatewayVendors, variablesOf } from "@crosscheck/providers/endpoint";
import type { EndpointSummary } from "@crosscheck/server/models/manage-endpoints";
import type { ConnectionTest } from "@crosscheck/server/models/test-endpoint";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { StatusIcon, Tag } from "@/ui/status";
import { useConfirm } from "@/ui/use-confirm";
import { EndpointDialog } from "./endpoint-dialog";
import { kindLabels } from "./presets";

function facts({ source, kind, key, headers, concurrency, tools, vendor }: EndpointSummary): string {
  const variables = variablesOf[kind];
  return [
    source === "environment"
      ? `From ${key === "set" ? variables.key : variables.url}`
      : key === "none"
        ? "No key"
        : "Key saved",
    headers !== "none" && "extra headers",
    concurrency ? `at most ${plural(concurrency, "call")} at once` : "no concurrency limit",
    !tools && "no tools",
    vendor && `priced as ${gatewayVendors[vendor]}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function EndpointRow({ endpoint }: { endpoint: EndpointSummary }): ReactNode {
  const { name, kind, url, source } = endpoint;
  const router = useRouter();
  const [editing, setEditing] = useState(false);
  const [result, setResult] = useState<ConnectionTest | null>(null);
  const [testing, removing] = [useAction(), useAction()];
  const [route, param] = [api.internal.endpoints[":id"], { id: name }];
  const test = (): void => {
    setResult(null);
    testing.perform(() => send(route.test.$post({ param })), setResult);
  };
  const edit = (): void => {
    setResult(null);
    setEditing(true);
  };
  const [ask, question] = useConfirm();
  const remove = (): void =>
    ask({
      title: `Remove the endpoint “${name}”?`,
      text: "Its key, its headers and the prices set for its models go with it. Past runs stay, and queued runs on its models will be inconclusive.",
      action: "Remove",
      onConfirm: () => removing.perform(() => send(route.$delete({ param })), router.refresh),
    });
  const lost = endpoint.key === "unreadable" ? "key" : endpoint.headers === "unreadable" && "headers";
  return (
    <li aria-label={name} className="space-y-2 px-4 py-3 text-sm">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64 space-y-0.5">
          <p className="flex flex-wrap items-center gap-2 font-medium">
            {name} <Tag>{kindLabels[kind]}</Tag>
          </p>
          <p className="font-mono text-xs break-all">{url}</p>
          <p className="text-xs text-muted">{facts(endpoint)}</p>
        </div>
        <div className="flex gap-2">
          {source === "settings" && (
            <Button
              variant="quiet"
              className="max-sm:order-last"
              aria-label={`Remove ${name}`}
              busy={removing.busy}
              onClick={remove}
            >
              Remove
            </Button>
          )}
          <Button aria-label={`Test ${name}`} busy={testing.busy} onClick={test}>
            Test
          </Button>
          <Button aria-label={`Edit ${name}`} onClick={edit}>
            Edit
          </Button>
        </div>
      </div>
      {result?.problem === null && (
        <p role="status" className="flex items-center gap-1.5">
          <StatusIcon status="passed" /> Connected, with
          <Link href={`/settings?endpoint=${name}`} className="link">
            {plural(result.models, "model")}
          </Link>
        </p>
      )}
      <Notice>{result?.problem ?? testing.error ?? removing.error}</Notice>
      <Notice tone="warning">
        {lost &&
          !result &&
          `Its ${lost} cannot be decrypted. Restore CROSSCHECK_SECRET or secret.key, or enter the ${lost} again.`}
      </Notice>
      {editing && <EndpointDialog saved={endpoint} onClose={() => setEditing(false)} />}
      {question}
    </li>
  );
}
