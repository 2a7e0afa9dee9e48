import type { AnthropicBody } from "../anthropic/anthropic-dialect";
import { type ScriptedApi, type ScriptedApiOptions, startScriptedApi } from "./scripted-api";
import { count, pieces, type ScriptedReply } from "./scripted-reply";

/** A stand-in for Anthropic's API, for tests only. Like it, it reports the input before the content. */
export function startScriptedAnthropic(
  options: ScriptedApiOptions<AnthropicBody>,
): Promise<ScriptedApi<AnthropicBody>> {
  return startScriptedApi(options, { chatPath: "/v1/messages", events });
}

const event = (type: string, rest: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`;

function events(request: AnthropicBody, reply: ScriptedReply): { content: string[]; end: string[] } {
  const { text = "", thinking = "", toolCalls = [], cachedTokens, cacheWriteTokens, reasoningTokens } = reply;
  const blocks: [start: object, deltas: object[]][] = [];
  if (thinking) {
    const deltas = pieces(thinking).map((piece) => ({ type: "thinking_delta", thinking: piece }));
    blocks.push([
      { type: "thinking", thinking: "" },
      [...deltas, { type: "signature_delta", signature: "signed" }],
    ]);
  }
  if (text)
    blocks.push([
      { type: "text", text: "" },
      pieces(text).map((piece) => ({ type: "text_delta", text: piece })),
    ]);
  for (const [index, { name, arguments: given }] of toolCalls.entries()) {
    const deltas = pieces(JSON.stringify(given)).map((piece) => ({
      type: "input_json_delta",
      partial_json: piece,
    }));
    blocks.push([{ type: "tool_use", id: `call_${index}`, name, input: {} }, deltas]);
  }

  const input = count(reply.inputTokens, JSON.stringify([request.system, request.messages]));
  const first = {
    input_tokens: input && input - (cachedTokens ?? 0) - (cacheWriteTokens ?? 0),
    cache_read_input_tokens: cachedTokens,
    cache_creation_input_tokens: cacheWriteTokens,
    output_tokens: 1,
  };
  const last = {
    input_tokens: null,
    output_tokens: count(reply.outputTokens, thinking + text),
    output_tokens_details: reasoningTokens === undefined ? null : { thinking_tokens: reasoningTokens },
  };
  const reason = reply.doneReason === "length" ? "max_tokens" : reply.doneReason;
  return {
    content: [
      event("message_start", { message: { model: reply.model ?? request.model, content: [], usage: first } }),
      event("ping"),
      ...blocks.flatMap(([start, deltas], index) => [
        event("content_block_start", { index, content_block: start }),
        ...deltas.map((delta) => event("content_block_delta", { index, delta })),
        event("content_block_stop", { index }),
      ]),
    ],
    end: [
      event("message_delta", {
        delta: { stop_reason: reason ?? (toolCalls.length > 0 ? "tool_use" : "end_turn") },
        usage: reply.rawUsage ?? last,
      }),
      event("message_stop"),
    ],
  };
}
