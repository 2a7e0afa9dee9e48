import type { EndpointKind } from "@crosscheck/providers/endpoint";
import type { EndpointInput } from "@crosscheck/server/models/endpoint-input";
import type { EndpointSummary } from "@crosscheck/server/models/manage-endpoints";
import type { FormState } from "@/host/use-form";
import { presets } from "./presets";

/** As it is typed. */
export interface EndpointForm {
  name: string;
  kind: EndpointKind;
  url: string;
  apiKey: string;
  keepsKey: boolean;
  headers: string;
  keepsHeaders: boolean;
  concurrency: string;
  tools: boolean;
  vendor: NonNullable<EndpointSummary["vendor"]> | "";
}

export interface FieldsProps {
  form: FormState<EndpointForm>;
  saved: EndpointSummary | null;
}

export function formOf(saved: EndpointSummary | null): EndpointForm {
  const { name, kind, url } = saved ?? presets[0];
  return {
    name,
    kind,
    url,
    apiKey: "",
    keepsKey: saved !== null && saved.key !== "none",
    headers: "",
    keepsHeaders: saved !== null && saved.headers !== "none",
    concurrency: String(saved?.concurrency ?? ""),
    tools: saved?.tools ?? true,
    vendor: saved?.vendor ?? "",
  };
}

export function bodyOf({
  apiKey,
  keepsKey,
  headers,
  keepsHeaders,
  concurrency,
  vendor,
  ...rest
}: EndpointForm): EndpointInput {
  return {
    ...rest,
    apiKey: apiKey.trim() || (keepsKey ? undefined : null),
    headers: headers.trim() || (keepsHeaders ? undefined : null),
    concurrency: concurrency === "" ? null : Number(concurrency),
    vendor: vendor || null,
  };
}
