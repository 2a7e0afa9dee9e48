import { z } from "zod";
import type { ProducerSettings } from "./producer-settings";

/** What the id of a service, a command or a suite's own target starts with. */
export const targetPrefix = "target/";

const idRule = "Name a model as provider/name, such as ollama/qwen3:8b.";

export const modelIdSchema = z
  .string(idRule)
  .trim()
  .regex(/^[^\s\p{C}]{1,200}$/u, idRule);

export const modelInfoSchema = z.object({
  id: modelIdSchema,
  /** Hash of the weights, equal for every alias of them. Null when the provider does not tell. */
  weights: z.string().nullable(),
  architecture: z.string().nullable(),
  parameters: z.number().nullable(),
  tools: z.boolean(),
  thinking: z.boolean(),
  /** The context window that calls will use. */
  contextTokens: z.number().nullable(),
  /** Whose list prices apply, as a provider id of genai-prices. Null for a local or unknown endpoint. */
  vendor: z.string().nullish(),
  /** Whether it runs on this machine or a private network. An Ollama cloud model does not. */
  local: z.boolean().optional(),
  /** Only for a service or a command: the names that its requests are filled from, such as `task`. */
  takes: z.array(z.string()).optional(),
});

export type ModelInfo = z.infer<typeof modelInfoSchema>;

export interface ToolDefinition {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  parameters: Record<string, unknown>;
  strict?: true;
}

export interface ToolCall {
  id: string | null;
  name: string;
  /** As the model gave them: not yet validated. */
  arguments: unknown;
  /** What the provider wants back with this call in the next request, such as signed thinking. */
  echo?: Record<string, unknown>;
}

export type Message =
  | { role: "system" | "user"; content: string }
  | {
      role: "assistant";
      content: string;
      toolCalls?: ToolCall[];
      /** Sent only to a provider that demands it back. */
      thinking?: string;
    }
  | { role: "tool"; content: string; call: ToolCall };

export interface ChatRequest {
  messages: Message[];
  maxOutputTokens: number;
  /** The part of `maxOutputTokens` that was added for reasoning, and is left out where a server refuses so many. */
  reasoningRoom?: number;
  tools?: ToolDefinition[];
  /** JSON Schema that the provider should hold the answer to. An adapter leaves it out where it would do harm. */
  schema?: Record<string, unknown>;
  /** False turns a thinking model's thinking off. Otherwise the model's default applies. */
  think?: false;
  temperature?: number;
  /** What the user chose. Unlike the three above, each is sent or the request is refused. */
  settings?: ProducerSettings;
  /** Only for a service or a command, which is sent the parts of a case and not only messages. */
  work?: ServiceWork;
}

export interface ServiceWork {
  task: string;
  system?: string;
  context: { name: string; content: string }[];
  variables?: Record<string, unknown>;
  /** As the case gives them. */
  tools?: object[];
  /** Whether the case has turns before its task, which only the request's `messages` hold. */
  isConversation: boolean;
}

/** It fits a database's integer column. */
export const countSchema = z.int().min(0).max(2_000_000_000);

/** The provider's own counts. Null is unknown, never zero. */
export const usageSchema = z.object({
  /** The whole prompt, cached tokens included. */
  inputTokens: countSchema.nullable(),
  /** Everything generated, thinking included. */
  outputTokens: countSchema.nullable(),
  cachedTokens: countSchema.nullable(),
  cacheWriteTokens: countSchema.nullable(),
  reasoningTokens: countSchema.nullable(),
});

export type Usage = z.infer<typeof usageSchema>;

export const unknownUsage: Usage = {
  inputTokens: null,
  outputTokens: null,
  cachedTokens: null,
  cacheWriteTokens: null,
  reasoningTokens: null,
};

export interface ChatReply {
  text: string;
  thinking: string;
  toolCalls: ToolCall[];
  /** `length`: the output limit or the context window ended the reply. `runaway`: its caller did, for `stopReason`. */
  stop: "finished" | "length" | "runaway";
  stopReason?: string;
  usage: Usage;
  /** The provider's usage fields, untouched. */
  rawUsage: Record<string, unknown> | null;
  /** The model that the reply says it came from, in the provider's own words. */
  model?: string | null;
  /** From a model that was opened for embedding: one for each message. */
  vectors?: number[][];
  /** What an application says that the reply cost. A price goes before it. */
  statedUsd?: number;
  /** What a service says that it retrieved, and what it did. */
  context?: ServiceWork["context"];
  transcript?: Record<string, unknown>[];
}

export interface ChatDelta {
  channel: "text" | "thinking";
  text: string;
}

export interface Model {
  info: ModelInfo;
  /**
   * Makes exactly one request, yields its pieces and returns the whole reply. Throws a `ModelError`, or
   * the signal's reason once that is aborted. Ending the generator early ends the request.
   */
  chat(request: ChatRequest, signal: AbortSignal): AsyncGenerator<ChatDelta, ChatReply>;
  /**
   * Waits for a place under the endpoint's concurrency limit and for the end of its pause, and gives the
   * function that frees the place, which may be called twice. Throws the signal's reason. `chat` itself never waits.
   */
  admit?(signal: AbortSignal): Promise<() => void>;
  /** Why it cannot take these settings, as far as is known without asking. Null when it may. */
  refuses?(settings: ProducerSettings): string | null;
}

/** Finds a model by its `provider/name` without generating anything. Throws a `ModelError`. */
export type OpenModel = (id: string, signal: AbortSignal, use?: "embedding") => Promise<Model>;
