import type { ChatRequest, Message } from "@crosscheck/core/models/model";
import { chosenTool } from "@crosscheck/core/models/producer-settings";
import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import type { ResponseCreateParamsStreaming, ResponseInputItem } from "openai/resources/responses/responses";
import { samplingFields } from "../sampling-fields";
import { outputLimit, schemaFor, type Target } from "../sdk/dialect";
import { argumentsToSend } from "../tool-arguments";

export type OpenAiChatBody = ChatCompletionCreateParamsStreaming & {
  chat_template_kwargs?: { enable_thinking: false };
};

type ToolMode = "auto" | "none" | "required" | undefined;

export function chatBody(target: Target, request: ChatRequest): OpenAiChatBody {
  const { host, software, info, refused } = target;
  const unlessRefused = <T>(field: string, value: T): T | undefined =>
    refused.has(field) ? undefined : value;
  const isOpenAi = host === "openai" || host === "azure";
  const { settings = {} } = request;
  const { json, toolChoice, reasoningEffort } = settings;
  const named = chosenTool(settings);
  const schema = schemaFor(target, request);
  const quiet = request.think === false && info.thinking;
  const byTemplate = software === "llama.cpp" || software === "vllm";
  // Other servers refuse a message with a field that they do not know.
  const wantsThinking = host === "deepseek" || refused.has("missingThinking");
  return {
    model: target.name,
    messages: request.messages.map((message) => ({
      ...(wantsThinking && message.role === "assistant" && { reasoning_content: message.thinking ?? "" }),
      ...toOpenAiMessage(message),
    })),
    stream: true,
    stream_options: unlessRefused("stream_options", { include_usage: true }),
    // OpenAI's reasoning models refuse the older name, and Ollama ignores the newer.
    [isOpenAi || refused.has("max_tokens") ? "max_completion_tokens" : "max_tokens"]: outputLimit(
      target,
      request,
    ),
    ...samplingFields(settings),
    temperature:
      settings.temperature ??
      (isOpenAi && info.thinking ? undefined : unlessRefused("temperature", request.temperature)),
    tool_choice: named ? { type: "function", function: { name: named } } : (toolChoice as ToolMode),
    tools: request.tools?.length
      ? request.tools.map((tool) => ({ type: "function", function: tool }))
      : undefined,
    response_format:
      json === true
        ? { type: "json_object" }
        : schema && { type: "json_schema", json_schema: schemaFormat(schema) },
    // Many hosted models cannot stop thinking, and "low" is the least that all of them take.
    ...(quiet &&
      !byTemplate && {
        reasoning_effort: unlessRefused("reasoning_effort", software === "ollama" ? "none" : "low"),
      }),
    ...(quiet &&
      byTemplate && {
        chat_template_kwargs: unlessRefused("chat_template_kwargs", { enable_thinking: false } as const),
      }),
    ...(refused.has("reasoningWithTools") && request.tools?.length && { reasoning_effort: "none" }),
    ...(reasoningEffort && { reasoning_effort: reasoningEffort }),
  };
}

export function toOpenAiMessage(message: Message): ChatCompletionMessageParam {
  const { content } = message;
  if (message.role === "tool") return { role: "tool", content, tool_call_id: message.call.id ?? "" };
  if (message.role !== "assistant" || !message.toolCalls?.length) return { role: message.role, content };
  const { reasoning_content, reasoning_details } = message.toolCalls[0]?.echo ?? {};
  return {
    ...(reasoning_content !== undefined && { reasoning_content }),
    ...(reasoning_details !== undefined && { reasoning_details }),
    role: "assistant",
    content,
    tool_calls: message.toolCalls.map((call) => ({
      id: call.id ?? "",
      type: "function",
      function: { name: call.name, arguments: JSON.stringify(argumentsToSend(call.arguments)) },
      extra_content: call.echo?.extra_content,
    })),
  };
}

/** A lower limit is refused. */
const leastOutputTokens = 16;

export function responsesBody(target: Target, request: ChatRequest): ResponseCreateParamsStreaming {
  const { info, refused } = target;
  const { settings = {} } = request;
  const { json, toolChoice, reasoningEffort } = settings;
  const named = chosenTool(settings);
  const schema = schemaFor(target, request);
  const quiet = request.think === false && info.thinking;
  return {
    model: target.name,
    input: request.messages.flatMap(toItems),
    stream: true,
    // By default the provider keeps the conversation. Since it may not, the reasoning travels with it, encrypted.
    store: false,
    include: info.thinking && !refused.has("include") ? ["reasoning.encrypted_content"] : undefined,
    max_output_tokens: Math.max(leastOutputTokens, outputLimit(target, request)),
    temperature:
      settings.temperature ?? (info.thinking || refused.has("temperature") ? undefined : request.temperature),
    top_p: settings.topP,
    tool_choice: named ? { type: "function", name: named } : (toolChoice as ToolMode),
    tools: request.tools?.length
      ? request.tools.map((tool) => ({ type: "function", strict: false, ...tool }))
      : undefined,
    text:
      json === true
        ? { format: { type: "json_object" } }
        : schema && { format: { type: "json_schema", ...schemaFormat(schema) } },
    reasoning: quiet && !refused.has("reasoning") ? { effort: "low" } : undefined,
    ...(reasoningEffort && { reasoning: { effort: reasoningEffort } }),
  };
}

function toItems(message: Message): ResponseInputItem[] {
  const { content } = message;
  if (message.role === "tool")
    return [{ type: "function_call_output", call_id: message.call.id ?? "", output: content }];
  const calls = message.role === "assistant" ? (message.toolCalls ?? []) : [];
  const asGiven = calls[0]?.echo?.output;
  if (Array.isArray(asGiven)) return asGiven;
  const items: ResponseInputItem[] = calls.map((call) => ({
    type: "function_call",
    call_id: call.id ?? "",
    name: call.name,
    arguments: JSON.stringify(argumentsToSend(call.arguments)),
  }));
  return content === "" && calls.length > 0
    ? items
    : [{ type: "message", role: message.role, content }, ...items];
}

type Schema = Record<string, unknown>;

function schemaFormat(schema: Schema): { name: string; schema: Schema; strict: boolean } {
  return { name: "reply", schema, strict: isClosed(schema) };
}

/** Strict mode takes only objects that require all their properties and allow no others. */
function isClosed(node: unknown): boolean {
  if (typeof node !== "object" || node === null) return true;
  const { type, properties, required, additionalProperties } = node as Record<string, unknown>;
  const complete = Object.keys(properties ?? {}).length === (Array.isArray(required) ? required.length : 0);
  if (type === "object" && (additionalProperties !== false || !complete)) return false;
  return Object.values(node).every(isClosed);
}
