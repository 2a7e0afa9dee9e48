import type { ChatDelta } from "@crosscheck/core/models/model";
import { z } from "zod";
import type { PartialReply } from "../sdk/dialect";
import { readArguments } from "../tool-arguments";
import { readReply, WireError } from "../wire-error";
import { readUsage } from "./read-usage";

const text = z.string().nullish();
const fault = z.object({ code: z.coerce.string().nullish(), message: text });

/** Loose, since it goes back as it came. */
const itemSchema = z.looseObject({
  type: z.string(),
  phase: text,
  content: z.array(z.looseObject({ text, refusal: text })).nullish(),
  encrypted_content: text,
  call_id: text,
  name: text,
  arguments: text,
});
type Item = z.infer<typeof itemSchema>;

const responseSchema = z.object({
  model: text,
  status: text,
  output: z.array(itemSchema).nullish(),
  incomplete_details: z.object({ reason: text }).nullish(),
  error: fault.nullish(),
  usage: z.record(z.string(), z.unknown()).nullish().catch(null),
});

const eventSchema = fault.extend({
  type: text,
  object: text,
  delta: text.catch(null),
  item: itemSchema.nullish(),
  response: responseSchema.nullish(),
});

const lastEvents = ["response.completed", "response.incomplete", "response.failed"];

/** What a model remarks on its way to the answer is not the answer. */
const channelOf = (item: Item): ChatDelta["channel"] =>
  item.type === "message" && item.phase !== "commentary" ? "text" : "thinking";

/** Gathers the events of one reply of the Responses API. */
export class ResponseReader {
  #response: z.infer<typeof responseSchema> = {};
  #stop: string | null = null;
  readonly #items: Item[] = [];
  /** The item that is being streamed, and whether any of its words have come. */
  #open: { channel: ChatDelta["channel"]; begun: boolean } = { channel: "text", begun: false };
  readonly #spoken = new Set<ChatDelta["channel"]>();

  *read(raw: unknown): Generator<ChatDelta> {
    const event = readReply(eventSchema, raw);
    const { type, item, delta } = event;
    if (type === "error") throw failure(event);
    if (type === "response.output_item.added" && item)
      this.#open = { channel: channelOf(item), begun: false };
    if (type === "response.output_item.done" && item) yield* this.#close(item);
    if (type === "response.output_text.delta" || type === "response.refusal.delta")
      yield* this.#say(this.#open.channel, delta);
    if (type === "response.reasoning_text.delta" || type === "response.reasoning_summary_text.delta")
      yield* this.#say("thinking", delta);

    // A gateway may answer with the whole response in place of a stream.
    const whole = event.object === "response";
    this.#response = (whole ? readReply(responseSchema, raw) : event.response) ?? this.#response;
    if (whole || lastEvents.includes(type ?? "")) yield* this.#end();
  }

  *#say(channel: ChatDelta["channel"], words: string | null | undefined): Generator<ChatDelta> {
    if (!words) return;
    const gap = !this.#open.begun && this.#spoken.has(channel) ? "\n\n" : "";
    this.#open.begun = true;
    this.#spoken.add(channel);
    yield { channel, text: gap + words };
  }

  *#close(item: Item): Generator<ChatDelta> {
    this.#items.push(item);
    if (!this.#open.begun)
      yield* this.#say(
        channelOf(item),
        item.content?.map((part) => part.text ?? part.refusal ?? "").join(""),
      );
    this.#open = { channel: "text", begun: false };
  }

  *#end(): Generator<ChatDelta> {
    const { status, error, output, incomplete_details: details } = this.#response;
    if (status === "failed") throw failure(error ?? {});
    for (const item of output?.slice(this.#items.length) ?? []) yield* this.#close(item);
    const reason = details?.reason ?? status;
    // In the words of Chat Completions.
    if (status === "completed") this.#stop = "stop";
    else if (reason === "max_output_tokens") this.#stop = "length";
    else this.#stop = reason === "content_filter" ? reason : `error: ${reason}`;
  }

  arrived(): PartialReply {
    const { model = null, usage: rawUsage = null } = this.#response;
    const output = this.#items;
    // Without its content a reasoning item is only a reference to what was not stored, which is refused.
    const canGoBack = output.every((item) => item.type !== "reasoning" || item.encrypted_content);
    return {
      model,
      stop: this.#stop,
      toolCalls: output
        .filter(({ type }) => type === "function_call")
        .map((call, index) => ({
          id: call.call_id ?? `call_${index}`,
          name: call.name ?? "",
          arguments: readArguments(call.arguments ?? ""),
          ...(index === 0 && canGoBack && { echo: { output } }),
        })),
      usage: readUsage(
        rawUsage && {
          prompt_tokens: rawUsage.input_tokens,
          prompt_tokens_details: rawUsage.input_tokens_details,
          completion_tokens: rawUsage.output_tokens,
          completion_tokens_details: rawUsage.output_tokens_details,
          total_tokens: rawUsage.total_tokens,
        },
      ),
      rawUsage,
    };
  }
}

function failure({ code, message }: z.infer<typeof fault>): WireError {
  const codes = code ?? "";
  // The request is at fault for these, so another try would end the same.
  const status = /^invalid_|_policy|_mismatch/.test(codes) ? 400 : undefined;
  return new WireError("error-line", message || "no reason given", { codes, status });
}
