import { z } from "zod";
import { mapTexts } from "../../parse/map-texts";
import { parseInput } from "../../parse/parse-input";
import { type Targets, targetsSchema } from "../../targets/named-targets";
import type { Entry } from "./entry";
import { type Environment, isFile, type Reading, type Values } from "./reading";
import { converters, defaults, isReasoning, openai, type Vendor, vendors } from "./vendors";

/** A server that the file, or a variable that only promptfoo reads, points to. It stays on this machine. */
export interface OwnEndpoint {
  name: string;
  vendor: string;
  kind: Vendor["kind"];
  url: string;
  apiKey: string | null;
  headers: Record<string, string>;
}

export interface ModelProvider {
  target: Extract<Targets[string], { model: string }>;
  /** Code that gives a reply the form that promptfoo's assertions see. */
  reshape?: string;
}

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

const parsedOrText = "(() => { try { return JSON.parse(output) ?? output } catch { return output } })()";
const eachCall = (shape: string): string =>
  `context.toolCalls.map(({ function: { name, arguments: given } }) => (${shape}))`;
const vendorsCalls: Record<string, string> = {
  anthropic: `[output, ...${eachCall("JSON.stringify({ type: 'tool_use', name, input: JSON.parse(given) })")}].filter(Boolean).join('\\n\\n')`,
  google: `context.toolCalls.length === 0 ? output : [...(output ? [{ text: output }] : []), ...${eachCall("{ functionCall: { name, args: JSON.parse(given) } }")}]`,
};
const callsOrText =
  "context.toolCalls.length === 0 ? output : output ? { role: 'assistant', content: output, tool_calls: context.toolCalls } : context.toolCalls";
