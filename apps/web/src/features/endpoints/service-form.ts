import { parseJson } from "@crosscheck/core/parse/parse-json";
import type { ServiceSummary } from "@crosscheck/server/models/manage-services";
import type { ServiceInput } from "@crosscheck/server/models/service-input";
import { numberIn } from "@/features/new-run/setting-fields";

type TextField = Exclude<keyof ServiceSummary, "headers">;

export type ServiceForm = Record<TextField | "headers", string> & { keepsHeaders: boolean };

export function serviceForm(saved: ServiceSummary | null): ServiceForm {
  const text = (name: TextField): string => String(saved?.[name] ?? "");
  return {
    name: text("name"),
    url: text("url"),
    method: saved?.method ?? "POST",
    headers: "",
    keepsHeaders: saved !== null && saved.headers !== "none",
    body: saved ? (JSON.stringify(saved.body, null, 2) ?? "") : '{"question": "{{task}}"}',
    output: text("output"),
    usage: text("usage"),
    context: text("context"),
    transcript: text("transcript"),
    timeoutSeconds: text("timeoutSeconds"),
    retries: text("retries"),
    concurrency: text("concurrency"),
  };
}

export function serviceInput(form: ServiceForm): ServiceInput {
  const path = (name: TextField): string | undefined => form[name].trim() || undefined;
  return {
    name: form.name.trim(),
    url: form.url.trim(),
    method: form.method,
    headers: form.keepsHeaders && form.headers.trim() === "" ? undefined : form.headers,
    body: form.method === "GET" || form.body.trim() === "" ? undefined : parseJson(form.body, "The body"),
    output: path("output"),
    usage: path("usage"),
    context: path("context"),
    transcript: path("transcript"),
    timeoutSeconds: numberIn(form.timeoutSeconds),
    retries: numberIn(form.retries),
    concurrency: numberIn(form.concurrency),
  };
}
