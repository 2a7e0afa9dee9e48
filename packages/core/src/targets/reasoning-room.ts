import type { ChatReply, ChatRequest, ModelInfo } from "../models/model";
import { formatNumber } from "../text/format";
import { type Brief, TargetError } from "./target";

type Limits = Pick<ChatRequest, "maxOutputTokens" | "reasoningRoom">;

export const defaultOutputTokens = 4096;

const reasoningRoom = 3 * defaultOutputTokens;

/** Providers count reasoning against the output limit. A limit that someone chose is kept as it is. */
export function producerLimits({ maxOutputTokens }: Brief["settings"], { thinking }: ModelInfo): Limits {
  return thinking && maxOutputTokens === defaultOutputTokens
    ? { maxOutputTokens: maxOutputTokens + reasoningRoom, reasoningRoom }
    : { maxOutputTokens };
}

/** A reply that was cut off after mostly reasoning says nothing of the work, and a repair would end the same way. */
export function reasoningFault(
  model: string,
  { stop, text, thinking, toolCalls, usage }: ChatReply,
): TargetError | null {
  if (stop !== "length") return null;
  const { reasoningTokens, outputTokens } = usage;
  const answer = text.trim().length + (toolCalls.length > 0 ? JSON.stringify(toolCalls).length : 0);
  const mostly =
    reasoningTokens && outputTokens ? reasoningTokens > outputTokens / 2 : thinking.length > answer;
  if (!mostly) return null;
  const after = outputTokens === null ? "" : ` after ${formatNumber(outputTokens)} tokens`;
  return new TargetError(
    "reasoning-limit",
    `${model} was cut off${after}, having used most of its room for reasoning. Allow more tokens per reply (--max-output-tokens), or give it a larger context window.`,
  );
}
