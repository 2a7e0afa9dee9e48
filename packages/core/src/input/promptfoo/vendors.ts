import { fieldsOf, listOf } from "../../parse/loose-json";
import { mapTexts } from "../../parse/map-texts";
import type { Entry } from "./entry";
import type { Environment, Values } from "./reading";

export interface Vendor {
  kind: "openai" | "anthropic" | "ollama";
  url: string;
  /** What follows a host, and what follows any address. */
  paths?: [afterHost: string, afterUrl: string];
  variables: { host?: string; urls: string[]; keys: string[] };
  /** Its names for our settings. */
  settings: Record<string, string>;
}

const sampling = { temperature: "temperature", top_p: "topP" };
const penalties = {
  seed: "seed",
  stop: "stop",
  frequency_penalty: "frequencyPenalty",
  presence_penalty: "presencePenalty",
};
export const openai: Vendor = {
  kind: "openai",
  url: "https://api.openai.com/v1",
  paths: ["/v1", ""],
  variables: {
    host: "OPENAI_API_HOST",
    urls: ["OPENAI_API_BASE_URL", "OPENAI_BASE_URL"],
    keys: ["OPENAI_API_KEY"],
  },
  settings: {
    ...{ ...sampling, ...penalties, response_format: "json", tools: "tools", tool_choice: "toolChoice" },
    ...{
      max_tokens: "maxOutputTokens",
      max_completion_tokens: "maxOutputTokens",
      max_output_tokens: "maxOutputTokens",
    },
    ...{ reasoning_effort: "reasoningEffort", reasoning: "reasoningEffort" },
  },
};

const compatible = (url: string, key: string): Vendor => ({
  ...openai,
  url,
  variables: { urls: [], keys: [key] },
});

export const vendors = new Map<string, Vendor>(
  Object.entries<Vendor>({
    openai,
    openrouter: compatible("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    groq: compatible("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    mistral: compatible("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    deepseek: compatible("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    xai: compatible("https://api.x.ai/v1", "XAI_API_KEY"),
    togetherai: compatible("https://api.together.xyz/v1", "TOGETHER_API_KEY"),
    azure: {
      ...openai,
      url: "",
      paths: ["", "/openai/v1"],
      variables: {
        host: "AZURE_API_HOST",
        urls: ["AZURE_API_BASE_URL"],
        keys: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
      },
    },
    anthropic: {
      kind: "anthropic",
      url: "https://api.anthropic.com",
      variables: { urls: ["ANTHROPIC_BASE_URL"], keys: ["ANTHROPIC_API_KEY"] },
      settings: {
        ...sampling,
        top_k: "topK",
        max_tokens: "maxOutputTokens",
        stop_sequences: "stop",
        output_format: "json",
        effort: "reasoningEffort",
        tools: "tools",
        tool_choice: "toolChoice",
      },
    },
    google: {
      kind: "openai",
      url: "https://generativelanguage.googleapis.com",
      paths: ["", "/v1beta/openai"],
      variables: {
        host: "GOOGLE_API_HOST",
        urls: ["GOOGLE_API_BASE_URL"],
        keys: ["GOOGLE_API_KEY", "GEMINI_API_KEY", "PALM_API_KEY"],
      },
      settings: {
        ...{
          temperature: "temperature",
          topP: "topP",
          maxOutputTokens: "maxOutputTokens",
          stopSequences: "stop",
        },
        ...{ responseMimeType: "json", response_mime_type: "json", tools: "tools" },
      },
    },
    ollama: {
      kind: "ollama",
      url: "",
      variables: { urls: ["OLLAMA_BASE_URL"], keys: ["OLLAMA_API_KEY"] },
      settings: {
        ...sampling,
        ...penalties,
        top_k: "topK",
        num_predict: "maxOutputTokens",
        format: "json",
        think: "reasoningEffort",
        tools: "tools",
      },
    },
  }),
);

/** Settings that are written in another form than ours. Undefined leaves one unset. */
export const converters: Record<string, (value: unknown) => unknown> = {
  stop: (value) => [value].flat(),
  maxOutputTokens: (value) => (value === -1 ? undefined : value),
  toolChoice(value) {
    const { type = value, name, function: named } = fieldsOf(value);
    return fieldsOf(named).name ?? name ?? (type === "any" ? "required" : type);
  },
  reasoningEffort: (value) =>
    typeof value === "boolean" ? (value ? "medium" : "none") : (fieldsOf(value).effort ?? value),
  tools: (value) =>
    listOf([value].flat(2)).flatMap((tool) => {
      const declared = tool.functionDeclarations ?? tool.function_declarations;
      // Google writes a schema's types in capitals.
      const lowered = mapTexts(declared, (text, path) =>
        path.at(-1) === "type" ? text.toLowerCase() : text,
      );
      return declared ? listOf(lowered) : tool;
    }),
  json(value) {
    const { type = value, json_schema, schema } = fieldsOf(value);
    if (type === "text" || type === "text/plain") return undefined;
    if (type === "json" || type === "json_object" || type === "application/json") return true;
    return fieldsOf(json_schema).schema ?? schema ?? value;
  },
};

export const isReasoning = (model: string): boolean => /(?:^|\/)(?:o[134]|gpt-[5-9])/.test(model);

/** What promptfoo sends where a file says nothing. */
export function defaults(vendor: string, model: string, config: Entry, env: Environment): Values {
  const number = (name: string): number | undefined =>
    Number.isFinite(Number(env[name] || "-")) ? Number(env[name]) : undefined;
  if (vendor === "anthropic") {
    const takesNone = config.get("top_p").isSet || /claude-(?:opus-4-[7-9]|[a-z]+-[5-9])\b/.test(model);
    return {
      maxOutputTokens: number("ANTHROPIC_MAX_TOKENS") ?? 1024,
      temperature: takesNone ? undefined : (number("ANTHROPIC_TEMPERATURE") ?? 0),
    };
  }
  if (vendor === "google" || vendor === "ollama") return {};
  if (isReasoning(model)) return { maxOutputTokens: number("OPENAI_MAX_COMPLETION_TOKENS") };
  return {
    maxOutputTokens: number("OPENAI_MAX_TOKENS") ?? 1024,
    temperature: number("OPENAI_TEMPERATURE") ?? 0,
    topP: number("OPENAI_TOP_P"),
    presencePenalty: number("OPENAI_PRESENCE_PENALTY"),
    frequencyPenalty: number("OPENAI_FREQUENCY_PENALTY"),
  };
}
