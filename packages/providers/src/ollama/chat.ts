import {
  type ChatDelta,
  type ChatReply,
  type ChatRequest,
  type Message,
  type ToolCall,
  type Usage,
  unknownUsage,
} from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import type { ProducerSettings } from "@crosscheck/core/models/producer-settings";
import { excerpt } from "@crosscheck/core/text/format";
import { exceedsTokens, refuseCutPrompt } from "../cut-prompt";
import { settingsIn, settingsRefusal, throwRefusal } from "../refuse-settings";
import { requestScope } from "../request-scope";
import { type Sampling, samplingFields } from "../sampling-fields";
import { argumentsToSend } from "../tool-arguments";
import { readReply, WireError } from "../wire-error";
import { explainChatFailure, explainFailure } from "./explain-failure";
import type { OllamaModelInfo } from "./model-info";
import type { OllamaHost } from "./ollama-host";
import { type ChatLine, chatLine } from "./replies";
import { streamJson } from "./send";

export interface OllamaMessage {
  role: Message["role"];
  content: string;
  tool_calls?: { id?: string; function: { name: string; arguments: object } }[];
  tool_name?: string;
  tool_call_id?: string;
}

/** The body of `POST /api/chat`, as this adapter sends it. */
export interface OllamaChatBody {
  model: string;
  messages: OllamaMessage[];
  stream: true;
  truncate: false;
  shift: false;
  options: { num_ctx: number; num_predict: number; temperature?: number } & Sampling;
  tools?: {
    type: "function";
    function: { name: string; description: string; parameters: Record<string, unknown> };
  }[];
  format?: Record<string, unknown> | "json";
  think?: false | string;
}

export function chatBody(name: string, info: OllamaModelInfo, request: ChatRequest): OllamaChatBody {
  const thinks = info.thinking && request.think !== false;
  const { settings = {} } = request;
  const { json, reasoningEffort: effort } = settings;
  return {
    model: name,
    messages: request.messages.map(toOllamaMessage),
    stream: true,
    // By default Ollama silently drops the start of a long prompt, and again when the reply fills the window.
    truncate: false,
    shift: false,
    options: {
      num_ctx: info.contextTokens,
      // Zero and negative values mean "no limit".
      num_predict: Math.max(1, Math.floor(request.maxOutputTokens) || 1),
      ...samplingFields(settings),
      temperature: settings.temperature ?? request.temperature,
    },
    tools:
      request.tools?.length && settings.toolChoice !== "none"
        ? request.tools.map(({ strict: _, ...tool }) => ({ type: "function", function: tool }))
        : undefined,
    // With a schema, a thinking model generates twice and Ollama counts only the second time.
    format: json === true ? "json" : json || (thinks ? undefined : request.schema),
    think: effort === "none" ? false : (effort ?? request.think),
  };
}

export function ollamaRefusal({ id, thinking }: OllamaModelInfo, settings: ProducerSettings): string | null {
  const { reasoningEffort: effort = "none", toolChoice = "auto" } = settings;
  return settingsRefusal(id, settings, [
    effort !== "none" && (!thinking || effort === "minimal" || effort === "xhigh") && "reasoningEffort",
    toolChoice !== "auto" && toolChoice !== "none" && "toolChoice",
  ]);
}

function toOllamaMessage(message: Message): OllamaMessage {
  const { role, content } = message;
  if (message.role === "tool") {
    return { role, content, tool_name: message.call.name, tool_call_id: message.call.id ?? undefined };
  }
  if (message.role !== "assistant" || !message.toolCalls?.length) return { role, content };
  return {
    role,
    content,
    tool_calls: message.toolCalls.map((call) => ({
      id: call.id ?? undefined,
      function: { name: call.name, arguments: argumentsToSend(call.arguments) },
    })),
  };
}

export function readUsage(line: ChatLine): Usage {
  // No prompt is empty, so an input of zero means that it was not counted.
  const inputTokens = line.prompt_eval_count || null;
  if (inputTokens === null) return { ...unknownUsage, outputTokens: line.eval_count || null };
  const cached = line.prompt_eval_cached_count ?? null;
  return {
    ...unknownUsage,
    inputTokens,
    outputTokens: line.eval_count ?? null,
    cachedTokens: cached !== null && cached <= inputTokens ? cached : null,
  };
}

/** Every count and duration of the final line, those of later Ollama versions included. */
export function readRawUsage(line: object): Record<string, unknown> | null {
  const metrics = Object.entries(line).filter(([key]) => /_(count|duration)$/.test(key));
  return metrics.length ? Object.fromEntries(metrics) : null;
}

export interface ChatTarget {
  host: OllamaHost;
  name: string;
  info: OllamaModelInfo;
}

export async function* chat(
  { host, name, info }: ChatTarget,
  request: ChatRequest,
  signal: AbortSignal,
): AsyncGenerator<ChatDelta, ChatReply> {
  const { settings = {} } = request;
  throwRefusal(ollamaRefusal(info, settings));
  const scope = requestScope(signal);
  let text = "";
  let thinking = "";
  const toolCalls: ToolCall[] = [];
  try {
    for await (const raw of streamJson(host, "chat", chatBody(name, info, request), scope.signal)) {
      signal.throwIfAborted();
      const line = readReply(chatLine, raw);
      if (line.message?.thinking) {
        thinking += line.message.thinking;
        yield { channel: "thinking", text: line.message.thinking };
      }
      if (line.message?.content) {
        text += line.message.content;
        yield { channel: "text", text: line.message.content };
      }
      for (const call of line.message?.tool_calls ?? []) {
        toolCalls.push({ id: call.id ?? null, name: call.function.name, arguments: call.function.arguments });
      }
      if (!line.done) continue;
      if (line.done_reason === "load") throw nothingAsked(info.id);
      const stop = line.done_reason === "length" ? "length" : "finished";
      // Held to a format, a model that thinks generates twice and is counted once.
      const counts = {
        usage: settings.json && thinking ? unknownUsage : readUsage(line),
        rawUsage: readRawUsage(raw),
      };
      // An Ollama from before `truncate` ignores it. Some count only uncached tokens, so a low count alone is no proof.
      if (exceedsTokens(request, info.contextTokens))
        refuseCutPrompt(info.id, request, counts, "update Ollama and raise CROSSCHECK_CONTEXT_TOKENS");
      return { text, thinking, toolCalls, stop, ...counts, model: line.model || null };
    }
    throw new WireError("unfinished", "The stream ended early.");
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof WireError && error.status === 404) throw removed(name, error);
    if (error instanceof WireError && (error.status === 400 || error.status === 500))
      throwRefusal(
        settingsRefusal(info.id, settings, settingsIn(error.message), excerpt(error.message, 200)),
      );
    throw explainChatFailure(error, info.id, info.contextTokens) ?? explainFailure(error, host);
  } finally {
    // Leaving the stream does not stop the generation. Only closing the connection does.
    scope.end();
  }
}

function nothingAsked(id: string): ModelError {
  const message = `Ollama loaded ${id} and generated nothing, as it does for an empty prompt. Give the model something to answer.`;
  return new ModelError("rejected", message, { retryable: false });
}

function removed(name: string, cause: WireError): ModelError {
  const message = `Ollama no longer has the model "${name}". Pull it in Settings, or with "ollama pull ${name}".`;
  return new ModelError("unknown-model", message, { retryable: false, refused: true, cause });
}
