import type { ChatRequest, Message } from "@crosscheck/core/models/model";
import type { ResponseCreateParamsStreaming, ResponseInputItem } from "openai/resources/responses/responses";
import { outputLimit, schemaFor, type Target } from "../sdk/dialect";
import { argumentsToSend } from "../tool-arguments";
import { schemaFormat } from "./schema-format";

/** A lower limit is refused. */
const leastOutputTokens = 16;

export function responsesBody(target: Target, request: ChatRequest): ResponseCreateParamsStreaming {
  const { info, refused } = target;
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
    temperature: info.thinking || refused.has("temperature") ? undefined : request.temperature,
    tools: request.tools?.length
      ? request.tools.map((tool) => ({ type: "function", ...tool, strict: false }))
      : undefined,
    text: schema && { format: { type: "json_schema", ...schemaFormat(schema) } },
    reasoning: quiet && !refused.has("reasoning") ? { effort: "low" } : undefined,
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
