import { z } from "zod";
import { fieldsOf, listOf } from "../../parse/loose-json";
import { mapTexts } from "../../parse/map-texts";
import { parseInput } from "../../parse/parse-input";
import { type Targets, targetsSchema } from "../../targets/named-targets";
import type { Entry } from "./entry";
import { type Environment, isFile, type Reading, type Values } from "./reading";

/** A server that the file, or a variable that only promptfoo reads, points to. It stays on this machine. */
export interface OwnEndpoint {
  name: string;
  vendor: string;
  kind: "openai" | "anthropic" | "ollama";
  url: string;
  apiKey: string | null;
  headers: Record<string, string>;
}

export interface ModelProvider {
  target: Extract<Targets[string], { model: string }>;
  /** Code that gives a reply the form that promptfoo's assertions see. */
  reshape?: string;
}

interface Vendor {
  kind: OwnEndpoint["kind"];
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
const openai: Vendor = {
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

const vendors = new Map<string, Vendor>(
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
const converters: Record<string, (value: unknown) => unknown> = {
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

const connection = ["apiBaseUrl", "apiHost", "apiKey", "apiKeyEnvar", "headers", "organization"];
const idle = ["showThinking", "stream", "keep_alive", "maxRetries", "apiKeyRequired", "apiVersion"];
const otherApis =
  /^(?:assistant|image|video|audio|realtime|moderation|transcription|tts|speech|agents?|codex[\w-]*|chatkit|live|completion|claude-agent-sdk|claude-code|foundry-agent)(?::|$)/;

/** Reads the providers that are models, and keeps the endpoints that they need. */
export class ModelProviders {
  readonly endpoints: OwnEndpoint[] = [];
  /** The largest window that Ollama is asked for. */
  contextTokens: number | undefined;
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  /** Null for one that is left out, since it names an address where there is no machine. */
  async read(at: Entry, id: string, config: Entry, env: Environment): Promise<ModelProvider | null> {
    const { reading } = this;
    const [, vendorName = "", rest = ""] = /^([^:]*):?(.*)$/s.exec(id) ?? [];
    const vendor = vendors.get(vendorName);
    const name =
      rest
        .replace(/^(?:chat|responses|messages|embeddings?)(?::|$)/, "")
        .replace(vendorName === "ollama" ? /^completion:/ : /^$/, "") || config.get("model").as(z.string());
    if (!vendor || otherApis.test(name ?? ""))
      return at.refuse(
        `The provider "${id.slice(0, 80)}" is not supported. These are: ${[...vendors.keys()].join(", ")} (their chat models), http, exec, file:// and echo.`,
      );
    if (!name) return at.refuse(`The provider "${id}" names no model.`);
    const nested = config.get("generationConfig");
    const extra =
      { openai: ["omitDefaults"], ollama: ["num_ctx"], google: ["generationConfig"] }[vendorName] ?? [];
    reading.only(
      config,
      `the config of ${vendorName}`,
      [...Object.keys(vendor.settings), ...connection, "model", ...extra],
      idle,
    );
    if (vendorName === "google") reading.only(nested, "generationConfig", Object.keys(vendor.settings));
    const window = config.get("num_ctx").as(z.int().positive());
    if (window && reading.host.machine) this.contextTokens = Math.max(window, this.contextTokens ?? 0);
    else if (window) reading.leaveOut(config.get("num_ctx"), "num_ctx", "the server sets its own window");

    const settings: Values = config.get("omitDefaults").value ? {} : defaults(vendorName, name, config, env);
    await reading.each([...config.members(), ...nested.members()], async ([key, entry]) => {
      const ours = Object.hasOwn(vendor.settings, key) && vendor.settings[key];
      if (!ours || !entry.isSet) return [];
      if (
        vendor.settings === openai.settings &&
        isReasoning(name) &&
        ["temperature", "max_tokens"].includes(key)
      ) {
        reading.notes.add(`${entry.place}: "${key}" is not sent to ${name}, as in promptfoo.`);
        return [];
      }
      const written = mapTexts(await reading.inline(entry), (text) => {
        const filled = reading.withEnv(entry, text, env);
        if (/\{[{%]/.test(filled) || isFile(filled))
          entry.refuse(`A test's variable or a nested file in "${key}" is not supported.`);
        return filled !== text && /^[\d.]+$/.test(filled) ? Number(filled) : filled;
      });
      const value = converters[ours] ? converters[ours](written) : written;
      parseInput(
        targetsSchema,
        { [key]: { model: "a/b", [ours]: value } },
        `${entry.place}: It cannot be used`,
      );
      settings[ours] = value;
      return [];
    });

    const endpoint = this.endpointOf(at, vendorName, vendor, config, env);
    if (endpoint === null) return null;
    const set = Object.entries(settings).filter(([, value]) => value !== undefined);
    const isParsed = vendorName !== "ollama" && typeof settings.json === "object";
    return {
      target: { model: `${endpoint}/${name.replace(/:latest$/, "")}`, ...Object.fromEntries(set) },
      reshape: settings.tools
        ? (vendorsCalls[vendorName] ?? callsOrText)
        : isParsed
          ? parsedOrText
          : undefined,
    };
  }

  /** The name that the ids of its models start with. */
  private endpointOf(
    at: Entry,
    name: string,
    vendor: Vendor,
    config: Entry,
    env: Environment,
  ): string | null {
    const { reading } = this;
    const { machine } = reading.host;
    const { variables, paths: [afterHost, afterUrl] = ["", ""] } = vendor;
    const first = (names: (string | undefined)[], from = env): string | undefined =>
      names.map((variable) => from[variable ?? ""]).find(Boolean);
    if (!machine) {
      const isOwn =
        config.get("apiBaseUrl").isSet ||
        config.get("apiHost").isSet ||
        first([variables.host, ...variables.urls]);
      if (isOwn) return null;
      for (const key of connection)
        if (config.get(key).isSet)
          reading.leaveOut(config.get(key), `"${key}"`, "the server uses its own endpoints' keys");
      return name;
    }
    const text = (entry: Entry): string | undefined =>
      entry.isSet ? reading.withEnv(entry, `${entry.value}`, env) : undefined;
    const hosted = (host: string | undefined): string | undefined =>
      host && `${host.includes("://") ? "" : "https://"}${host}${afterHost}`;
    const address =
      hosted(text(config.get("apiHost"))) ||
      text(config.get("apiBaseUrl")) ||
      hosted(first([variables.host])) ||
      first(variables.urls);
    const keyNames = config.get("apiKeyEnvar").isSet ? [text(config.get("apiKeyEnvar"))] : variables.keys;
    const apiKey = text(config.get("apiKey")) || first(keyNames) || null;
    const organization = text(config.get("organization")) ?? (name === "openai" && env.OPENAI_ORGANIZATION);
    const headers = Object.fromEntries([
      ...(organization ? [["openai-organization", organization]] : []),
      ...config
        .get("headers")
        .members()
        .map(([header, entry]) => [header.toLowerCase(), text(entry) ?? ""]),
    ]);
    if (!address && !vendor.url && variables.host)
      at.refuse(`The provider needs an address. Set "apiHost" or ${variables.host}.`);
    if (!address && !apiKey && vendor.kind !== "ollama")
      at.refuse(`The provider needs a key. Set ${keyNames[0]}.`);

    const ambient = name === vendor.kind && name !== "ollama" ? machine.env : {};
    const isAmbient =
      name === vendor.kind &&
      address === first(variables.urls.slice(-1), ambient) &&
      apiKey === (first(variables.keys, ambient) ?? null) &&
      Object.keys(headers).length === 0 &&
      (name !== "anthropic" || apiKey !== null);
    if (isAmbient) return name;
    const url =
      (address ?? (vendor.url || machine.env.OLLAMA_HOST || "127.0.0.1:11434")).replace(/\/+$/, "") +
      afterUrl;
    const own = { vendor: name, kind: vendor.kind, url, apiKey, headers };
    const kin = this.endpoints.filter((other) => other.vendor === name);
    const same = kin.find(({ name: _, ...other }) => JSON.stringify(other) === JSON.stringify(own));
    if (same) return same.name;
    // The plain names of the three kinds stay the environment's, for --judge.
    const number = kin.length + (name === vendor.kind ? 2 : 1);
    const endpoint = { name: number > 1 ? `${name}-${number}` : name, ...own };
    this.endpoints.push(endpoint);
    return endpoint.name;
  }
}

const isReasoning = (model: string): boolean => /(?:^|\/)(?:o[134]|gpt-[5-9])/.test(model);

/** What promptfoo sends where a file says nothing. */
function defaults(vendor: string, model: string, config: Entry, env: Environment): Values {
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

const parsedOrText = "(() => { try { return JSON.parse(output) ?? output } catch { return output } })()";
const eachCall = (shape: string): string =>
  `context.toolCalls.map(({ function: { name, arguments: given } }) => (${shape}))`;
const vendorsCalls: Record<string, string> = {
  anthropic: `[output, ...${eachCall("JSON.stringify({ type: 'tool_use', name, input: JSON.parse(given) })")}].filter(Boolean).join('\\n\\n')`,
  google: `context.toolCalls.length === 0 ? output : [...(output ? [{ text: output }] : []), ...${eachCall("{ functionCall: { name, args: JSON.parse(given) } }")}]`,
};
const callsOrText =
  "context.toolCalls.length === 0 ? output : output ? { role: 'assistant', content: output, tool_calls: context.toolCalls } : context.toolCalls";
