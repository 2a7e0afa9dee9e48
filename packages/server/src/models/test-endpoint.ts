import { ModelError } from "@crosscheck/core/models/model-error";
import { createProvider } from "@crosscheck/providers/create-provider";
import type { Endpoint } from "@crosscheck/providers/endpoint";
import { parseOllamaHost } from "@crosscheck/providers/ollama/ollama-host";
import { createOllamaProvider } from "@crosscheck/providers/ollama/ollama-provider";
import { defaultContextTokens } from "@crosscheck/providers/providers";
import { type Actor, requireRole } from "../platform/actor";
import { loadEndpoints } from "../platform/endpoints/load-endpoints";
import type { Services } from "../platform/services";
import { type EndpointInput, readEndpointInput } from "./endpoint-input";
import { findEndpoint } from "./manage-endpoints";

export interface ConnectionTest {
  /** Null when it answered and took the key. */
  problem: string | null;
  models: number;
  /** The first few ids. */
  examples: string[];
}

/**
 * Asks afresh for the list of models, which generates nothing and costs nothing. `name` is that of a saved
 * endpoint, and `input` a form that need not have been saved.
 */
export async function testEndpoint(
  services: Services,
  actor: Actor,
  name: string | null,
  input: EndpointInput,
): Promise<ConnectionTest> {
  requireRole(actor, "admin", "test endpoints");
  const saved =
    name === null ? null : findEndpoint(await loadEndpoints(services.database.prisma, services), name);
  const unchanged = saved !== null && JSON.stringify(input) === "{}";
  return connectTo((unchanged ? saved : readEndpointInput(input, saved)).endpoint, services);
}

async function connectTo(endpoint: Endpoint, { environment }: Services): Promise<ConnectionTest> {
  const provider =
    endpoint.kind === "ollama" && endpoint.source === "environment"
      ? createOllamaProvider(parseOllamaHost(environment.ollamaHost), defaultContextTokens)
      : createProvider(endpoint, defaultContextTokens);
  try {
    const ids = (await provider.list(new AbortController().signal)).map(({ id }) => id);
    return { problem: null, models: ids.length, examples: ids.slice(0, 3) };
  } catch (error) {
    if (error instanceof ModelError) return { problem: error.message, models: 0, examples: [] };
    throw error;
  }
}
