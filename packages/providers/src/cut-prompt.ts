import type { ChatReply, ChatRequest } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { formatNumber } from "@crosscheck/core/text/format";

/** Pieces of which hardly any tokenizer fits two in one token. */
const piece = new RegExp(
  [
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,3}/u, // scripts without spaces
    /[\p{L}\p{M}]{1,20}(?![\p{L}\p{M}])/u, // a word
    /[\p{L}\p{M}]{8}/u, // a stretch of letters that is too long for one
    /\p{N}{1,3}/u,
    /(?<=[\p{L}\p{N}])[.,;:!?](?=\s)/u, // other marks may merge with their neighbours
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** A floor under the prompt's size, for telling that a server cut it. It is never booked. */
export function leastPromptTokens({ messages }: Pick<ChatRequest, "messages">): number {
  let count = 0;
  for (const { content } of messages) for (const _ of content.matchAll(piece)) count++;
  return count;
}

/** Whether the prompt surely has more tokens than this. Most have not even as many characters. */
export function exceedsTokens(request: Pick<ChatRequest, "messages">, tokens: number): boolean {
  const characters = request.messages.reduce((sum, { content }) => sum + content.length, 0);
  return characters > tokens && leastPromptTokens(request) > tokens;
}

/** Voids a reply whose prompt count shows that the server dropped part of the prompt. Its tokens were spent. */
export function refuseCutPrompt(
  id: string,
  request: ChatRequest,
  { usage, rawUsage }: Pick<ChatReply, "usage" | "rawUsage">,
  remedy: string,
): void {
  const read = usage.inputTokens;
  if (read === null) return;
  const sent = leastPromptTokens(request);
  const farBelow = read < sent * 0.75 && sent - read >= 1000;
  // Ollama cuts a prompt to its window, which is nearly always a power of two. Its newer engine keeps half and two tokens.
  const fillsWindow =
    read < sent && read >= 256 && [read, read - 2].some((size) => Number.isInteger(Math.log2(size)));
  if (!farBelow && !fillsWindow) return;
  throw new ModelError(
    "context-overflow",
    `${id} read only ${formatNumber(read)} tokens of a prompt that has at least ${formatNumber(sent)}, so its server cut the prompt and the reply is void. Shorten the task or its documents, or ${remedy}.`,
    { retryable: false, usage, rawUsage },
  );
}
