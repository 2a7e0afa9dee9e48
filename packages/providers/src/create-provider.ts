import { ModelError } from "@crosscheck/core/models/model-error";
import { anthropicDialect } from "./anthropic/anthropic-dialect";
import { type Endpoint, secretsOf } from "./endpoint";
import { withoutKey } from "./hide-key";
import { ollamaHostOf } from "./ollama/ollama-host";
import { createOllamaProvider } from "./ollama/ollama-provider";
import { openAiDialect } from "./openai/openai-dialect";
import type { Provider } from "./provider";
import { createSdkProvider } from "./sdk/sdk-provider";

/** Sends no request. */
export function createProvider(endpoint: Endpoint, contextTokens: number): Provider {
  if (endpoint.problem !== undefined) return disabled(endpoint, endpoint.problem);
  const provider =
    endpoint.kind === "ollama"
      ? createOllamaProvider(ollamaHostOf(endpoint), contextTokens)
      : createSdkProvider(endpoint, endpoint.kind === "openai" ? openAiDialect : anthropicDialect);
  return secretsOf(endpoint).reduce(withoutKey, provider);
}

function disabled({ name, url }: Endpoint, problem: string): Provider {
  const refuse = (): Promise<never> =>
    Promise.reject(new ModelError("rejected", problem, { retryable: false }));
  return {
    open: refuse,
    list: refuse,
    health: async () => ({ provider: name, url, reachable: false, version: null, problem }),
  };
}
