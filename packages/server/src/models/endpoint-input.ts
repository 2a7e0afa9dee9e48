import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { endpointKinds, gatewayVendors } from "@crosscheck/providers/endpoint";
import { readApiKey, readEndpointUrl, readHeaders } from "@crosscheck/providers/read-endpoint";
import { z } from "zod";
import type { EndpointSetting } from "../platform/endpoints/load-endpoints";

const limitError = "The concurrency limit must be a whole number from 1 to 1,000, or empty.";
const nameError =
  "The name must be 1 to 40 lower-case letters, digits and hyphens, such as openrouter or gpu-2.";

const neverMoved = {
  key: "The saved key is never sent to another address. Enter the key again, or remove it.",
  headers: "The saved headers are never sent to another address. Enter the headers again, or remove them.",
};

const optionsSchema = z.object({
  concurrency: z.int(limitError).min(1, limitError).max(1000, limitError).nullable().default(null),
  tools: z.boolean().default(true),
  vendor: z.enum(Object.keys(gatewayVendors)).nullable().default(null),
});

const endpointSchema = optionsSchema.extend({
  name: z
    .string(nameError)
    .trim()
    .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, nameError),
  kind: z.enum(endpointKinds),
  url: z.string("Give the address."),
  /** Left out, the saved key stays. */
  apiKey: z.string("The key must be text.").nullish(),
  /** `Name: value` lines. Left out, the saved ones stay. */
  headers: z.string("The headers must be text.").nullish(),
});

export type EndpointInput = z.input<typeof endpointSchema> | z.input<typeof optionsSchema>;

/** The endpoint that a form describes. Of one from the environment, only the options can change. */
export function readEndpointInput(input: EndpointInput, setting: EndpointSetting | null): EndpointSetting {
  const saved = setting?.endpoint;
  if (saved?.source === "environment") {
    const { concurrency, ...options } = parseInput(optionsSchema, input);
    return { endpoint: { ...saved, ...options }, concurrency };
  }
  const { concurrency, apiKey, headers, ...given } = parseInput(endpointSchema, input);
  if (saved && given.name !== saved.name)
    throw new InputError(
      "An endpoint keeps its name, by which runs and prices know its models. Add a new one.",
    );
  const endpoint = {
    ...given,
    url: readEndpointUrl(given.kind, given.url, "The address"),
    source: "settings" as const,
  };
  const kept = <Value>(part: "key" | "headers", value: Value): Value => {
    if (setting?.unreadable?.[part])
      throw new InputError(
        `The saved ${part} cannot be decrypted here. Enter the ${part} again, or restore CROSSCHECK_SECRET.`,
      );
    if (!value || (saved?.kind === endpoint.kind && saved.url === endpoint.url)) return value;
    throw new InputError(neverMoved[part]);
  };
  const secrets = {
    apiKey: apiKey === undefined ? kept("key", saved?.apiKey ?? null) : readApiKey(apiKey ?? "", "The key"),
    headers:
      headers === undefined ? kept("headers", saved?.headers) : readHeaders(headers ?? "", "The headers"),
  };
  return { endpoint: { ...endpoint, ...secrets }, concurrency };
}
