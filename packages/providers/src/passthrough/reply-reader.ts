import { limits } from "@crosscheck/core/limits";
import type { Usage } from "@crosscheck/core/models/model";
import { type Fields, fieldsOf, stringOf } from "@crosscheck/core/parse/loose-json";
import type { EndpointKind } from "../endpoint";
import { parseJson, WireError } from "../wire-error";
import { type Bytes, payloadOf, utf8Of } from "./frames";
import type { EventsReader, WireFormat } from "./wire-format";

export interface ReadReply {
  usage: Usage;
  rawUsage: Record<string, unknown> | null;
  /** The provider's id of the reply. */
  id: string | undefined;
  /** Why the call did not complete. It never quotes the provider, whose words may quote the prompt. */
  failure: string | null;
  /** Null for a turn that waits for tools, and for a reply that could not be read whole. */
  answer: { text: string; stop: "finished" | "length"; steps: Fields[] } | null;
}

export const eventOf = (frame: Bytes): Fields => fieldsOf(parseJson(utf8Of(payloadOf(frame))));

export function isError({ type, error, response }: Fields): boolean {
  return Boolean(type === "error" || error || fieldsOf(response).error);
}

const goesOn = /^(?:tool_calls|tool_use|function_call|pause_turn|load|unload)$/;
const cutOff = /^(?:length|max_tokens|model_context_window_exceeded)$/;

/** Follows a reply that is passed on. Whatever it is given, it never throws. */
export class ReplyReader {
  readonly #format: WireFormat;
  readonly #reader: EventsReader;
  readonly #steps: Fields[] = [];
  #text: string | null;
  #id: string | undefined;
  #failed = false;

  constructor(format: WireFormat, kind: EndpointKind, keepsText: boolean) {
    this.#format = format;
    this.#reader = format.reader(kind);
    this.#text = keepsText ? "" : null;
  }

  read(event: Fields): void {
    if (Object.keys(event).length === 0) return;
    this.#id ||= stringOf(fieldsOf(event.response).id ?? fieldsOf(event.message).id ?? event.id);
    this.#failed ||= isError(event);
    try {
      for (const { channel, text } of this.#reader.read(event))
        if (channel === "text" && this.#text !== null && this.#text.length <= limits.output)
          this.#text += text;
      if (this.#text !== null) this.#steps.push(...(this.#format.answers?.steps?.(event) ?? []));
    } catch (error) {
      this.#failed ||= error instanceof WireError && error.fault === "error-line";
      this.#text = null;
    }
  }

  /** Whether the model has stopped, so that at most the usage is still to come. */
  get hasStopped(): boolean {
    return this.#reader.arrived(true).stop !== null;
  }

  finish(broken: boolean): ReadReply {
    const { stop, toolCalls, usage, rawUsage } = this.#reader.arrived(broken);
    const id = this.#id && /^[!-~]{1,200}$/.test(this.#id) ? this.#id : undefined;
    const read = { usage, rawUsage, id, answer: null, failure: null };
    if (this.#failed) return { ...read, failure: "The provider's reply ended in an error." };
    if (stop === null) return { ...read, failure: "The provider's reply was cut off or could not be read." };
    const [text, steps] = [this.#text, this.#steps];
    const waits = steps.some(({ call_id: id, type }) => id || `${type}`.endsWith("_request"));
    if (text === null || toolCalls.length > 0 || goesOn.test(stop) || waits) return read;
    // A picture, say, that one of the provider's tools made.
    if (text === "" && steps.length > 0) return read;
    return { ...read, answer: { text, stop: cutOff.test(stop) ? "length" : "finished", steps } };
  }
}
