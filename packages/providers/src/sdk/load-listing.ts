import { z } from "zod";
import type { Endpoint } from "../endpoint";
import { isLocalUrl } from "../is-local-url";
import { createCatalog } from "../ollama/catalog";
import { ollamaHostOf } from "../ollama/ollama-host";
import { requestScope } from "../request-scope";
import { WireError } from "../wire-error";
import { type Connection, openConnection } from "./connection";
import type { Dialect, Software } from "./dialect";
import { type Explanation, explainFailure } from "./explain-failure";
import { type ListedModel, readListing } from "./listed-model";
import { toWireError } from "./to-wire-error";

export interface Listing {
  /** Who runs the endpoint, as a provider id of genai-prices. */
  host: string | null;
  software: Software | null;
  version: string | null;
  models: ListedModel[];
  /** Why there is no list. Models may still answer to their names. */
  problem: Explanation | null;
}

const timeoutMs = 20_000;

const llamaProps = z.object({
  build_info: z.string().optional(),
  chat_template_caps: z.object({ supports_tool_calls: z.boolean() }).optional(),
});

/** Never throws. */
export async function loadListing(endpoint: Endpoint, dialect: Dialect): Promise<Listing> {
  const host = await hostOf(endpoint.url);
  const scope = requestScope(null, timeoutMs);
  const connection = openConnection(
    endpoint.url,
    { ...dialect.headers(endpoint.apiKey), ...endpoint.headers },
    scope.signal,
  );
  try {
    const models = readListing(await (await dialect.listModels(connection)).json());
    const software = models.find((model) => model.software)?.software ?? null;
    const listing = { host, software, version: null, models, problem: null };
    const root = endpoint.url.replace(/\/v1$/, "");
    if (software === "ollama") return await askOllama(listing, { ...endpoint, url: root }, scope.signal);
    if (software === "llama.cpp") return await askLlamaCpp(listing, connection, root);
    // OpenRouter's list is open to all, so it says nothing of the key.
    if (host === "openrouter") await connection.getJson(`${endpoint.url}/key`).catch(ifDenied);
    return listing;
  } catch (error) {
    const problem = explainFailure(scope.signal.reason ?? toWireError(error, connection), endpoint);
    return { host, software: null, version: null, models: [], problem };
  } finally {
    scope.end();
  }
}

export async function hostOf(url: string): Promise<string | null> {
  if (isLocalUrl(url)) return null;
  const { findProvider } = await import("@pydantic/genai-prices");
  return findProvider({ providerApiUrl: url })?.id ?? null;
}

/** Ollama's own API knows each model's weights and abilities, which its compatible ones leave out. */
async function askOllama(listing: Listing, endpoint: Endpoint, signal: AbortSignal): Promise<Listing> {
  const installed = await createCatalog(ollamaHostOf(endpoint), 0)
    .list(signal)
    .catch(() => []);
  if (installed.length === 0) return listing;
  const models = listing.models.map((model) => {
    const found = installed.find(({ id }) => id === `${endpoint.name}/${model.name}`);
    if (!found) return { ...model, chats: false };
    const { weights, architecture, parameters, tools, thinking, sizeBytes, local } = found;
    return { ...model, weights, architecture, parameters, tools, thinking, sizeBytes, remote: !local };
  });
  return { ...listing, models };
}

/** llama.cpp takes tools for any model, and drops them when the chat template has no place for them. */
async function askLlamaCpp(listing: Listing, connection: Connection, root: string): Promise<Listing> {
  const { data } = llamaProps.safeParse(await connection.getJson(`${root}/props`).catch(ifDenied));
  const tools = data?.chat_template_caps?.supports_tool_calls ?? null;
  const models = listing.models.map((model) => ({ ...model, tools }));
  return { ...listing, version: data?.build_info?.slice(0, 40) ?? null, models };
}

function ifDenied(error: unknown): void {
  if (error instanceof WireError && error.status === 401) throw error;
}
