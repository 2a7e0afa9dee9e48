import type { ChatDelta, ChatReply, ChatRequest, ModelInfo } from "@crosscheck/core/models/model";
import type { ProducerSettings, SettingName } from "@crosscheck/core/models/producer-settings";
import type { WireError } from "../wire-error";
import type { Connection } from "./connection";
import type { Refusal } from "./explain-refusal";

/** Servers whose habits are known, told by their list of models. */
export type Software = "ollama" | "llama.cpp" | "vllm" | "lm-studio";

/** A model, with what shapes a request to it. */
export interface Target {
  /** As the server knows it. */
  name: string;
  info: ModelInfo;
  /** Who runs the endpoint, going by its address. */
  host: string | null;
  software: Software | null;
  maxOutputTokens: number | null;
  /** False when the server says that this model cannot be held to a schema. */
  schemas: boolean;
  /** The fields that the server has refused for this model, or has said that it would. */
  refused: ReadonlySet<string>;
}

/** What has arrived so far. `stop` is the server's own word, and null until the reply is whole. */
export type PartialReply = Omit<ChatReply, "stop" | "text" | "thinking"> & { stop: string | null };

/** One request and the reading of its reply. */
export interface Exchange {
  body: object;
  stream(connection: Connection): AsyncGenerator<ChatDelta, void>;
  /** Also after a failure, for the counts. `broken` says that more may have been on its way. */
  arrived(broken: boolean): PartialReply;
}

/** What differs between the APIs that are spoken through their makers' SDKs. */
export interface Dialect {
  headers(apiKey: string | null): Record<string, string>;
  /** Unread, since the SDKs take any reply, a web page included, for an empty list. */
  listModels(connection: Connection): Promise<Response>;
  exchange(target: Target, request: ChatRequest): Exchange;
  /** The settings that are known not to work here, if they are set. */
  lacks(target: Target, settings: ProducerSettings): (SettingName | false)[];
  /** Where an API has several routes, for a refusal of the one that was taken. */
  explainRoute?(error: WireError, target: Target, body: object): Refusal | null;
}

const shortestLimit = 256;

export function outputLimit(
  { maxOutputTokens, info, software, refused }: Target,
  request: ChatRequest,
): number {
  const asked = request.maxOutputTokens - (refused.has("reasoningRoom") ? (request.reasoningRoom ?? 0) : 0);
  const limit = Math.min(Math.floor(asked) || 1, maxOutputTokens ?? Infinity);
  if (info.contextTokens === null || software === "llama.cpp") return Math.max(1, limit);
  // vLLM and OpenRouter refuse a limit that does not fit in the window beside the prompt, however short the reply.
  const sent = request.messages.map((message) => ({ ...message, thinking: undefined }));
  const roughPrompt = Math.ceil(Buffer.byteLength(JSON.stringify([sent, request.tools])) / 3) + 200;
  return Math.max(1, Math.min(limit, Math.max(info.contextTokens - roughPrompt, shortestLimit)));
}

/** With a schema, a thinking model on Ollama generates twice and is counted once. */
export function schemaFor({ software, info, schemas }: Target, request: ChatRequest): ChatRequest["schema"] {
  if (typeof request.settings?.json === "object") return request.settings.json;
  const countedWrongly = software === "ollama" && info.thinking && request.think !== false;
  return schemas && !countedWrongly ? request.schema : undefined;
}
