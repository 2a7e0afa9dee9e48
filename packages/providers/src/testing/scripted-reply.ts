import type { ServerResponse } from "node:http";
import type { OllamaChatBody } from "../ollama/chat";
import { sendJson } from "./local-server";

export interface ScriptedReply {
  text?: string;
  thinking?: string;
  toolCalls?: { name: string; arguments: unknown }[];
  /** "stop" by default. */
  doneReason?: string;
  /** By default a quarter of the characters. Null leaves the count out of the reply. */
  inputTokens?: number | null;
  outputTokens?: number | null;
  /** Parts of `inputTokens` and of `outputTokens`. Ollama reports only the first. */
  cachedTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
  /** OpenAI and Anthropic only: the final usage object as it is, in place of the counts above. */
  rawUsage?: object;
  /** The model that the reply says it came from. By default, the one that was asked for. */
  model?: string;
  /** With a `status`, the Retry-After header. */
  retryAfter?: string;
  /** An HTTP error instead of a stream, with `error` as its message. */
  status?: number;
  /** Without a `status`, an error line after the text, as when the model's process dies. */
  error?: string;
  /** After the text, "hang" stays open until the client leaves and "drop" cuts the connection. */
  ending?: "hang" | "drop";
}

export function sendScriptedReply(
  response: ServerResponse,
  request: OllamaChatBody,
  reply: ScriptedReply,
): void {
  if (reply.status !== undefined && reply.status !== 200) {
    if (reply.retryAfter) response.setHeader("Retry-After", reply.retryAfter);
    sendJson(response, reply.status, { error: reply.error ?? "scripted failure" });
    return;
  }
  const { text = "", thinking = "", toolCalls = [] } = reply;
  const line = (message: object, rest: object = { done: false }) =>
    `${JSON.stringify({ model: reply.model ?? request.model, message: { role: "assistant", content: "", ...message }, ...rest })}\n`;

  response.writeHead(200, { "Content-Type": "application/x-ndjson" });
  for (const piece of pieces(thinking)) response.write(line({ thinking: piece }));
  for (const piece of pieces(text)) response.write(line({ content: piece }));
  for (const [index, call] of toolCalls.entries()) {
    response.write(line({ tool_calls: [{ id: `call_${index}`, function: { index, ...call } }] }));
  }

  if (reply.ending === "hang") response.flushHeaders();
  else if (reply.ending === "drop") response.write("\n", () => response.destroy());
  else if (reply.error !== undefined) response.end(`${JSON.stringify({ error: reply.error })}\n`);
  else {
    const prompt = request.messages.map((message) => message.content).join("");
    const output = thinking + text + toolCalls.map((call) => JSON.stringify(call)).join("");
    const counts = {
      prompt_eval_count: count(reply.inputTokens, prompt),
      prompt_eval_cached_count: reply.cachedTokens,
      eval_count: count(reply.outputTokens, output),
    };
    response.end(line({}, { done: true, done_reason: reply.doneReason ?? "stop", ...counts }));
  }
}

export function pieces(text: string): string[] {
  const characters = [...text];
  const size = Math.ceil(characters.length / 3);
  return [0, 1, 2]
    .map((index) => characters.slice(index * size, (index + 1) * size).join(""))
    .filter(Boolean);
}

export function count(given: number | null | undefined, text: string): number | undefined {
  return given === undefined ? Math.max(1, Math.ceil(text.length / 4)) : (given ?? undefined);
}
