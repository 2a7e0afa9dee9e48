import type { ChatDelta, ChatReply, ChatRequest, ToolCall } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { exceedsTokens, refuseCutPrompt } from "../cut-prompt";
import { requestScope } from "../request-scope";
import { readReply, WireError } from "../wire-error";
import { chatBody } from "./chat-body";
import { explainChatFailure, explainFailure } from "./explain-failure";
import type { OllamaModelInfo } from "./model-info";
import type { OllamaHost } from "./ollama-host";
import { readRawUsage, readUsage } from "./read-usage";
import { chatLine } from "./replies";
import { streamJson } from "./send";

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
      const counts = { usage: readUsage(line), rawUsage: readRawUsage(raw) };
      // An Ollama from before `truncate` ignores it. Some count only uncached tokens, so a low count alone is no proof.
      if (exceedsTokens(request, info.contextTokens))
        refuseCutPrompt(info.id, request, counts, "update Ollama and raise CROSSCHECK_CONTEXT_TOKENS");
      return { text, thinking, toolCalls, stop, ...counts, model: line.model || null };
    }
    throw new WireError("unfinished", "The stream ended early.");
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof WireError && error.status === 404) throw removed(name, error);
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
