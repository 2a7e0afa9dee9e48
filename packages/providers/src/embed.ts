import { type ChatReply, type Model, type ModelInfo, unknownUsage } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { z } from "zod";
import type { Endpoint } from "./endpoint";
import { isLocalUrl } from "./is-local-url";
import { explainFailure as explainOllama } from "./ollama/explain-failure";
import type { OllamaHost } from "./ollama/ollama-host";
import { sendJson, textOf } from "./ollama/send";
import { requestScope } from "./request-scope";
import { openConnection } from "./sdk/connection";
import type { Dialect } from "./sdk/dialect";
import { explainFailure } from "./sdk/explain-failure";
import { toWireError } from "./sdk/to-wire-error";
import { tokenCount } from "./token-count";
import { parseJson, readReply, wasRefused } from "./wire-error";

type Embeddings = Pick<ChatReply, "rawUsage"> & { vectors: number[][]; tokens: number | null | undefined };

const vector = z.array(z.number()).min(1);
const ollamaReply = z.object({ embeddings: z.array(vector), prompt_eval_count: tokenCount });
const openAiReply = z.object({
  // Google leaves out the index 0, and the usage.
  data: z.array(z.object({ embedding: vector, index: z.int().default(0) })),
  usage: z.looseObject({ prompt_tokens: tokenCount }).nullish(),
});

export function ollamaEmbedder(host: OllamaHost, name: string): Model {
  const info = { id: `${host.name}/${name}`, vendor: null, local: isLocalUrl(host.url) };
  return embedder(info, async (input, signal) => {
    try {
      // A text that was cut to fit would be compared by its start alone.
      const response = await sendJson(host, "embed", { model: name, input, truncate: false }, signal);
      const { embeddings, prompt_eval_count } = readReply(ollamaReply, parseJson(await textOf(response)));
      return { vectors: embeddings, tokens: prompt_eval_count, rawUsage: { prompt_eval_count } };
    } catch (error) {
      throw explainOllama(error, host);
    }
  });
}

export function openAiEmbedder(
  endpoint: Endpoint,
  dialect: Dialect,
  name: string,
  info: Pick<ModelInfo, "id" | "vendor" | "local">,
): Model {
  if (endpoint.kind !== "openai") {
    const message = `${endpoint.name} has no embeddings. Name a model of an Ollama or an OpenAI-compatible endpoint.`;
    throw new ModelError("rejected", message, { retryable: false });
  }
  return embedder(info, async (input, signal) => {
    const headers = { ...dialect.headers(endpoint.apiKey), ...endpoint.headers };
    const connection = openConnection(endpoint.url, headers, signal);
    try {
      const reply = await connection.postJson(`${endpoint.url}/embeddings`, { model: name, input });
      const { data, usage } = readReply(openAiReply, reply);
      const vectors = data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      return { vectors, tokens: usage?.prompt_tokens, rawUsage: usage ?? null };
    } catch (error) {
      const failure = toWireError(error, connection);
      const { kind, message, ...options } = explainFailure(failure, endpoint);
      throw new ModelError(kind, message, { ...options, refused: wasRefused(failure) });
    }
  });
}

/** An embedding model as a `Model`, so that its calls are queued, retried, limited and booked like any other. */
function embedder(
  known: Pick<ModelInfo, "id" | "vendor" | "local">,
  embed: (input: string[], signal: AbortSignal) => Promise<Embeddings>,
): Model {
  const unknown = { weights: null, architecture: null, parameters: null, contextTokens: null };
  return {
    info: { ...known, ...unknown, tools: false, thinking: false },
    async *chat({ messages }, signal) {
      const scope = requestScope(signal);
      const input = messages.map(({ content }) => content);
      const { vectors, tokens, rawUsage } = await embed(input, scope.signal).finally(() => {
        scope.end();
        signal.throwIfAborted();
      });
      const usage = { ...unknownUsage, inputTokens: tokens ?? null, outputTokens: 0 };
      if (vectors.length !== input.length || vectors.some(({ length }) => length !== vectors[0]?.length)) {
        const message = `${known.id} did not give one embedding of one size for each text.`;
        throw new ModelError("server-error", message, { retryable: false, usage, rawUsage });
      }
      return { text: "", thinking: "", toolCalls: [], stop: "finished", usage, rawUsage, vectors };
    },
  };
}
