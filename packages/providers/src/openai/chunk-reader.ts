import type { ChatDelta, ToolCall } from "@crosscheck/core/models/model";
import { z } from "zod";
import type { PartialReply } from "../sdk/dialect";
import { readArguments } from "../tool-arguments";
import { parseJson, readReply } from "../wire-error";
import { readUsage } from "./read-usage";
import { addReasoningDetail, type ReasoningDetail } from "./reasoning-details";

const text = z.string().nullish();
const record = z.record(z.string(), z.unknown()).nullish().catch(null);
const textParts = z.array(z.object({ text }));

const callPiece = z.object({
  index: z.int().nullish(),
  id: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
  // Gemini's signature of its thinking
  extra_content: z.unknown().optional(),
});

const delta = z.object({
  // Mistral sends its thinking as parts of the content.
  content: z.union([text, z.array(z.object({ text, thinking: textParts.optional() }))]).optional(),
  refusal: text,
  reasoning: text.catch(null),
  reasoning_content: text,
  reasoning_details: z.array(z.record(z.string(), z.unknown())).nullish().catch(null),
  tool_calls: z.array(callPiece).nullish(),
});

const chunkSchema = z.object({
  model: text,
  choices: z
    .array(z.object({ delta: delta.nullish(), message: delta.nullish(), finish_reason: text, usage: record }))
    .nullish(),
  usage: record,
  x_groq: z.object({ usage: record }).nullish().catch(null),
  timings: record,
});

interface OpenCall {
  id: string | null;
  name: string;
  arguments: string;
  signature: unknown;
}

/** Gathers the chunks of one reply. */
export class ChunkReader {
  #model: string | null = null;
  #stop: string | null = null;
  #usage: Record<string, unknown> | null = null;
  #timings: Record<string, unknown> | null = null;
  /** Whether the counts came with or after the reply's end. Earlier ones are running totals. */
  #usageIsFinal = false;
  readonly #calls: OpenCall[] = [];
  readonly #callAt = new Map<number, OpenCall>();
  /** The thinking that DeepSeek and OpenRouter want back with the results of tools. */
  readonly #echo: { reasoning_content?: string; reasoning_details?: ReasoningDetail[] } = {};

  *read(raw: unknown): Generator<ChatDelta> {
    const chunk = readReply(chunkSchema, raw);
    const choice = chunk.choices?.[0];
    this.#model = chunk.model || this.#model;
    this.#stop = choice?.finish_reason || this.#stop;
    const usage = chunk.usage ?? choice?.usage ?? chunk.x_groq?.usage;
    if (usage) [this.#usage, this.#usageIsFinal] = [usage, this.#stop !== null];
    if (chunk.timings && this.#stop !== null) this.#timings = chunk.timings;

    const piece = choice?.delta ?? choice?.message;
    if (!piece) return;
    for (const call of piece.tool_calls ?? []) this.#addToCall(call);
    const echo = this.#echo;
    if (piece.reasoning_content)
      echo.reasoning_content = (echo.reasoning_content ?? "") + piece.reasoning_content;
    for (const detail of piece.reasoning_details ?? []) {
      echo.reasoning_details ??= [];
      addReasoningDetail(echo.reasoning_details, detail);
    }

    const parts = Array.isArray(piece.content) ? piece.content : [{ text: piece.content }];
    const thinking =
      piece.reasoning_content || piece.reasoning || joined(parts.flatMap((part) => part.thinking ?? []));
    const answer = joined(parts) + (piece.refusal ?? "");
    if (thinking) yield { channel: "thinking", text: thinking };
    if (answer) yield { channel: "text", text: answer };
  }

  #addToCall({ index, id, function: given, extra_content }: z.infer<typeof callPiece>): void {
    let call = this.#callAt.get(index ?? 0);
    const sent = given?.arguments ?? "";
    const piece = typeof sent === "string" ? sent : JSON.stringify(sent);
    // Gemini gives every call the same index, or none, and may give no id.
    const follows = (open: OpenCall): boolean =>
      id && open.id ? id !== open.id : piece.startsWith("{") && parseJson(open.arguments) !== undefined;
    if (!call || (given?.name && call.name && follows(call))) {
      call = { id: null, name: "", arguments: "", signature: undefined };
      this.#calls.push(call);
      this.#callAt.set(index ?? 0, call);
    }
    call.id ||= id || null;
    call.name ||= given?.name ?? "";
    call.signature ??= extra_content;
    call.arguments += piece;
  }

  arrived(broken: boolean): PartialReply {
    const rawUsage = this.#usage ?? this.#timings;
    const usage = readUsage(rawUsage);
    const running = this.#usage !== null && !this.#usageIsFinal && (broken || this.#stop === null);
    return {
      model: this.#model,
      stop: this.#stop,
      toolCalls: this.#calls.map((call, index) => this.#toolCall(call, index)),
      usage: running ? { ...usage, outputTokens: null, reasoningTokens: null } : usage,
      rawUsage,
    };
  }

  #toolCall(call: OpenCall, index: number): ToolCall {
    const echo = {
      ...(index === 0 && this.#echo),
      ...(call.signature ? { extra_content: call.signature } : {}),
    };
    return {
      id: call.id ?? `call_${index}`,
      name: call.name,
      arguments: readArguments(call.arguments),
      ...(Object.keys(echo).length > 0 && { echo }),
    };
  }
}

function joined(parts: z.infer<typeof textParts>): string {
  return parts.map((part) => part.text ?? "").join("");
}
