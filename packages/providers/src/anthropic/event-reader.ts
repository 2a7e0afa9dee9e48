import { type ChatDelta, type ToolCall, type Usage, unknownUsage } from "@crosscheck/core/models/model";
import { z } from "zod";
import type { PartialReply } from "../sdk/dialect";
import { readErrorBody } from "../sdk/read-error-body";
import { tokenCount } from "../token-count";
import { readArguments } from "../tool-arguments";
import { readReply, WireError } from "../wire-error";

const usageSchema = z.object({
  input_tokens: tokenCount,
  cache_read_input_tokens: tokenCount,
  cache_creation_input_tokens: tokenCount,
  output_tokens: tokenCount,
  output_tokens_details: z.object({ thinking_tokens: tokenCount }).nullish().catch(null),
});

/** Anthropic's `input_tokens` are only those that no cache touched. */
export function readUsage(raw: Record<string, unknown> | null): Usage {
  const given = usageSchema.parse(raw ?? {});
  const cached = given.cache_read_input_tokens ?? null;
  const written = given.cache_creation_input_tokens ?? null;
  const fresh = given.input_tokens ?? null;
  // No prompt is empty, so an input of zero means that it was not counted.
  const input = fresh === null ? null : tokenCount.parse(fresh + (cached ?? 0) + (written ?? 0)) || null;
  const output = input === null ? given.output_tokens || null : (given.output_tokens ?? null);
  const thinking = given.output_tokens_details?.thinking_tokens ?? null;
  return {
    inputTokens: input,
    outputTokens: output,
    cachedTokens: input === null ? null : cached,
    cacheWriteTokens: input === null ? null : written,
    reasoningTokens: output !== null && (thinking ?? 0) <= output ? thinking : null,
  };
}

const text = z.string().nullish();
const record = z.record(z.string(), z.unknown()).nullish().catch(null);

const blockSchema = z.object({
  type: z.string(),
  text,
  thinking: text,
  signature: text,
  data: text,
  id: text,
  name: text,
  input: z.unknown().optional(),
});
type Block = z.infer<typeof blockSchema> & { json?: string };

const messageSchema = z.object({
  model: text,
  stop_reason: text,
  usage: record,
  content: z.array(blockSchema).nullish(),
});

/** The fields of every kind of event, and of a whole message from a server that does not stream. */
const eventSchema = messageSchema.extend({
  type: z.string(),
  index: z.int().default(0),
  message: messageSchema.nullish(),
  content_block: blockSchema.nullish(),
  delta: z.object({ text, thinking: text, signature: text, partial_json: text, stop_reason: text }).nullish(),
});

/** Gathers the events of one reply. */
export class EventReader {
  #model: string | null = null;
  #stop: string | null = null;
  #usage: Record<string, unknown> | null = null;
  /** The first event's output count is a placeholder. */
  #outputIsFinal = false;
  readonly #blocks = new Map<number, Block>();
  readonly #startsWithGuess: boolean;

  /** Ollama's first event holds a guess at the input, where Anthropic's holds the count. */
  constructor(startsWithGuess: boolean) {
    this.#startsWithGuess = startsWithGuess;
  }

  *read(raw: unknown): Generator<ChatDelta> {
    const event = readReply(eventSchema, raw);
    if (event.type === "error") {
      const { message, ...rest } = readErrorBody(raw);
      throw new WireError("error-line", message, rest);
    }
    const message = event.message ?? event;
    this.#model = message.model || this.#model;
    this.#stop = event.delta?.stop_reason || message.stop_reason || this.#stop;
    if (message.usage && !(this.#startsWithGuess && event.type === "message_start")) {
      // Running totals, in which null means "as before".
      const stated = Object.entries(message.usage).filter(([, value]) => value !== null);
      this.#usage = { ...this.#usage, ...Object.fromEntries(stated) };
      this.#outputIsFinal ||= this.#stop !== null && typeof message.usage.output_tokens === "number";
    }

    const started = event.content_block ? [event.content_block] : (message.content ?? []);
    for (const [offset, block] of started.entries()) {
      this.#blocks.set(event.index + offset, block);
      yield* pieces(block);
    }
    if (event.type !== "content_block_delta" || !event.delta) return;
    const block = this.#blocks.get(event.index);
    if (!block) throw new WireError("unreadable", "a piece of a block that never began");
    for (const field of ["text", "thinking", "signature"] as const)
      if (event.delta[field]) block[field] = (block[field] ?? "") + event.delta[field];
    block.json = (block.json ?? "") + (event.delta.partial_json ?? "");
    yield* pieces(event.delta);
  }

  arrived(): PartialReply {
    const usage = this.#usage ? readUsage(this.#usage) : unknownUsage;
    return {
      model: this.#model,
      stop: this.#stop,
      toolCalls: this.#toolCalls(),
      usage: this.#outputIsFinal ? usage : { ...usage, outputTokens: null, reasoningTokens: null },
      rawUsage: this.#usage,
    };
  }

  #toolCalls(): ToolCall[] {
    const blocks = [...this.#blocks.values()];
    const signed = blocks.some((block) => block.signature || block.data);
    const calls: ToolCall[] = [];
    const before: object[] = [];
    for (const { json, input, id, name, ...block } of blocks) {
      if (block.type === "tool_use") {
        calls.push({
          id: id || `call_${calls.length}`,
          name: name ?? "",
          arguments: json ? readArguments(json) : (input ?? {}),
          ...(signed && { echo: { before: before.splice(0) } }),
        });
      } else if (block.type !== "text" || block.text?.trim()) before.push(block);
    }
    return calls;
  }
}

function* pieces({ text, thinking }: Pick<Block, "text" | "thinking">): Generator<ChatDelta> {
  if (thinking) yield { channel: "thinking", text: thinking };
  if (text) yield { channel: "text", text };
}
