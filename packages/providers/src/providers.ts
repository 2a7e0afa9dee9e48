import { type Clock, systemClock } from "@crosscheck/core/clock";
import { type Model, type OpenModel, targetPrefix } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { excerpt } from "@crosscheck/core/text/format";
import { BackOff } from "./back-off";
import { createProvider } from "./create-provider";
import { type Endpoint, type EndpointKind, variablesOf } from "./endpoint";
import { defaultSilenceSeconds, limitSilence } from "./limit-silence";
import { splitModelId } from "./model-id";
import { parseOllamaHost } from "./ollama/ollama-host";
import { createOllamaProvider } from "./ollama/ollama-provider";
import type { InstalledModel, Provider, ProviderHealth, PullProgress } from "./provider";
import { rememberSilence } from "./remember-silence";
import { requestScope } from "./request-scope";

export type { InstalledModel, ProviderHealth, PullProgress };

export interface ProvidersConfig {
  /** The value of OLLAMA_HOST. */
  ollamaHost: string | undefined;
  /** The context window to ask Ollama for. A model trained on a shorter one gets that instead. */
  contextTokens?: number;
  /** How long a call may go without a word. */
  silenceSeconds?: number;
  /** The endpoints beside `ollama`. A function is asked at every use, so that they can change. */
  endpoints?: Endpoint[] | (() => Promise<Endpoint[]>);
  /** The services that an admin has set up. */
  services?(): Promise<Model[]>;
  /** Waits for a place under an endpoint's concurrency limit, and gives the function that frees it. */
  admit?(endpoint: string, signal: AbortSignal): Promise<() => void>;
  clock?: Clock;
}

export interface Providers {
  open: OpenModel;
  /** The models that can chat, from the endpoints that answer within seconds. Throws a `ModelError` when none does. */
  list(signal: AbortSignal): Promise<InstalledModel[]>;
  /** One for each endpoint. Never throws, and gives up on a silent one within seconds. */
  health(signal: AbortSignal): Promise<ProviderHealth[]>;
  /** Downloads a model. Throws a `ModelError`, or the signal's reason. */
  pull(id: string, signal: AbortSignal): AsyncGenerator<PullProgress>;
}

export const defaultContextTokens = 8192;
const listTimeoutMs = 5_000;

interface Entry {
  kind: EndpointKind;
  provider: Provider;
  backOff: BackOff;
  endpoint?: Endpoint;
}

/** Sends no request. Throws an `InputError` for an OLLAMA_HOST that cannot be read. */
export function createProviders(config: ProvidersConfig): Providers {
  const {
    endpoints = [],
    contextTokens = defaultContextTokens,
    silenceSeconds = defaultSilenceSeconds,
    admit,
    clock = systemClock,
  } = config;
  const ollama = rememberSilence(createOllamaProvider(parseOllamaHost(config.ollamaHost), contextTokens));
  const first: Entry = { kind: "ollama", provider: ollama, backOff: new BackOff(clock) };
  let entries = new Map<string, Entry>();

  /** An endpoint that has not changed keeps its provider, and so what that has cached and learnt. */
  async function current(): Promise<Map<string, Entry>> {
    const next = new Map<string, Entry>([["ollama", first]]);
    for (const endpoint of Array.isArray(endpoints) ? endpoints : await endpoints()) {
      const known = entries.get(endpoint.name);
      const same = known && JSON.stringify(known.endpoint) === JSON.stringify(endpoint);
      const provider = same ? known.provider : rememberSilence(createProvider(endpoint, contextTokens));
      const backOff = same ? known.backOff : new BackOff(clock);
      next.set(endpoint.name, { kind: endpoint.kind, provider, backOff, endpoint });
    }
    entries = next;
    return next;
  }

  async function route(id: string): Promise<Omit<Entry, "endpoint"> & { endpoint: string; name: string }> {
    const known = await current();
    const parts = splitModelId(id);
    const entry = parts && known.get(parts.provider);
    if (!parts || !entry) throw misspelt(id, [...known.keys()]);
    return { ...entry, endpoint: parts.provider, name: parts.name };
  }

  const pauses = new Map<string, BackOff>();

  /** Null where the id is that of a model, on an endpoint that was named "target" before services were. */
  async function openService(id: string): Promise<Model | null> {
    const service = (await config.services?.())?.find(({ info }) => info.id === id);
    if (!service) {
      if ((await current()).has(targetPrefix.slice(0, -1))) return null;
      const where = config.services
        ? "An admin adds a service in Settings."
        : 'Define it under "targets" in the suite file, or in a file given with --targets.';
      throw new ModelError("unknown-model", `There is no ${excerpt(id, 100)}. ${where}`, {
        retryable: false,
      });
    }
    const backOff = pauses.get(id) ?? new BackOff(clock);
    pauses.set(id, backOff);
    return backOff.around({ ...service, admit: admit && ((signal) => admit(id, signal)) });
  }

  return {
    async open(id, signal, use) {
      const service = id.startsWith(targetPrefix) && (await openService(id));
      if (service) return service;
      const { endpoint, provider, backOff, name } = await route(id);
      const model = limitSilence(await provider.open(name, signal, use), silenceSeconds);
      return backOff.around({ ...model, admit: admit && ((callSignal) => admit(endpoint, callSignal)) });
    },
    async list(signal) {
      const all = [...(await current()).values()];
      const scope = requestScope(signal, all.length > 1 ? listTimeoutMs : undefined);
      const lists = await Promise.allSettled(all.map(({ provider }) => provider.list(scope.signal)));
      scope.end();
      signal.throwIfAborted();
      const failures = lists.flatMap((list) => (list.status === "rejected" ? [list.reason] : []));
      if (failures.length < lists.length) return lists.flatMap((list) => ("value" in list ? list.value : []));
      throw failures.findLast((failure) => failure instanceof ModelError) ?? silent();
    },
    async health(signal) {
      const all = [...(await current()).values()];
      const optional = config.ollamaHost === undefined && all.length > 1;
      return Promise.all(
        all.map(async ({ kind, provider }) => {
          const health = await provider.health(signal);
          return { ...health, kind, unused: optional && provider === ollama && !health.reachable };
        }),
      );
    },
    async *pull(id, signal) {
      const { endpoint, provider, name } = await route(id);
      if (provider.pull) return yield* provider.pull(name, signal);
      throw new ModelError("rejected", `Only an Ollama can pull models, and ${endpoint} cannot.`, {
        retryable: false,
      });
    },
  };
}

function silent(): ModelError {
  const message = `No endpoint listed its models within ${listTimeoutMs / 1000} s.`;
  return new ModelError("unreachable", message, { retryable: true });
}

function misspelt(id: string, known: string[]): ModelError {
  const given = excerpt(id, 100);
  const prefix = splitModelId(id)?.provider;
  const name = given.replace(/^(ollama([/:]|$)|\/)/i, "") || "gemma3:4b";
  const message =
    prefix === "openai" || prefix === "anthropic"
      ? `"${given}" needs an endpoint named ${prefix}. Set ${variablesOf[prefix].key}${prefix === "openai" ? " or OPENAI_BASE_URL" : ""}, or for the dashboard add it in Settings.`
      : prefix && /^[a-z0-9-]{1,40}$/.test(prefix)
        ? `"${given}" needs an endpoint named ${prefix}, and there is none. Add it in Settings, or start the id with one that exists, such as ollama/${name}.`
        : `"${given}" is not a model id. Write it as provider/name, such as ollama/${name}.`;
  return new ModelError("unknown-model", `${message} Providers: ${known.join(", ")}.`, { retryable: false });
}
