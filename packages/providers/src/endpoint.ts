export const endpointKinds = ["openai", "anthropic", "ollama"] as const;

/** The API that an endpoint speaks. */
export type EndpointKind = (typeof endpointKinds)[number];

/** The list prices that a gateway's models can be given, by provider id of genai-prices. */
export const gatewayVendors: Record<string, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  google: "Google",
  azure: "Azure",
  aws: "AWS Bedrock",
  openrouter: "OpenRouter",
};

/** A server of models. */
export interface Endpoint {
  /** What the ids of its models start with. */
  name: string;
  kind: EndpointKind;
  /** Holds no credentials and is safe to show. */
  url: string;
  apiKey: string | null;
  /** Sent with every request, in place of any of the same name. As secret as the key. The names are in lower case. */
  headers?: Record<string, string>;
  /** Where the address and the key were set, which is where messages send the user. */
  source: "environment" | "settings";
  /** False keeps tools from its models, for a server that takes them and never calls one. */
  tools?: boolean;
  /** Whose list prices apply, for a gateway. By default the address tells. */
  vendor?: string | null;
  /** Why it cannot be used. No request is then sent. */
  problem?: string;
}

export const variablesOf = {
  openai: { url: "OPENAI_BASE_URL", key: "OPENAI_API_KEY", headers: "CROSSCHECK_OPENAI_HEADERS" },
  anthropic: { url: "ANTHROPIC_BASE_URL", key: "ANTHROPIC_API_KEY", headers: "CROSSCHECK_ANTHROPIC_HEADERS" },
  ollama: { url: "OLLAMA_HOST", key: "OLLAMA_HOST" },
} as const;

/** What no message may quote. A header's credentials may be quoted without their scheme. */
export function secretsOf({ apiKey, headers = {} }: Endpoint): string[] {
  const values = Object.values(headers).map((value) => value.replace(/^(?:Bearer|Basic) +/i, ""));
  return apiKey === null ? values : [apiKey, ...values];
}

/** "OPENAI_API_KEY", or "the key of work in Settings". */
export function settingOf({ source, kind, name }: Endpoint, part: "url" | "key"): string {
  if (source === "environment") return variablesOf[kind][part];
  return `the ${part === "url" ? "address" : "key"} of ${name} in Settings`;
}
