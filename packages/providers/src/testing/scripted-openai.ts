import type { OpenAiChatBody } from "../openai/request-bodies";
import { type ScriptedApi, type ScriptedApiOptions, startScriptedApi } from "./scripted-api";
import { count, pieces, type ScriptedReply } from "./scripted-reply";

/** A stand-in for an OpenAI-compatible server, for tests only. Its `url` ends in /v1. */
export async function startScriptedOpenAi(
  options: ScriptedApiOptions<OpenAiChatBody>,
): Promise<ScriptedApi<OpenAiChatBody>> {
  const server = await startScriptedApi(options, { chatPath: "/v1/chat/completions", events });
  return { ...server, url: `${server.url}/v1` };
}

function events(request: OpenAiChatBody, reply: ScriptedReply): { content: string[]; end: string[] } {
  const { text = "", thinking = "", toolCalls = [] } = reply;
  const event = (rest: object): string =>
    `data: ${JSON.stringify({ model: reply.model ?? request.model, ...rest })}\n\n`;
  const chunk = (delta: object, reason: string | null = null): string =>
    event({ choices: [{ index: 0, delta, finish_reason: reason }] });
  const usage = {
    prompt_tokens: count(reply.inputTokens, request.messages.map(({ content }) => content).join("")),
    completion_tokens: count(reply.outputTokens, thinking + text),
    prompt_tokens_details: { cached_tokens: reply.cachedTokens, cache_write_tokens: reply.cacheWriteTokens },
    completion_tokens_details: { reasoning_tokens: reply.reasoningTokens },
  };
  return {
    content: [
      ...pieces(thinking).map((piece) => chunk({ reasoning_content: piece })),
      ...pieces(text).map((piece) => chunk({ content: piece })),
      ...toolCalls.flatMap(({ name, arguments: given }, index) => [
        chunk({ tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name } }] }),
        ...pieces(JSON.stringify(given)).map((piece) =>
          chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
        ),
      ]),
    ],
    end: [
      chunk({}, reply.doneReason ?? (toolCalls.length > 0 ? "tool_calls" : "stop")),
      request.stream_options?.include_usage ? event({ choices: [], usage: reply.rawUsage ?? usage }) : "",
      "data: [DONE]\n\n",
    ],
  };
}
