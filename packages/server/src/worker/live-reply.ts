import type { TextEvent } from "@crosscheck/core/ledger/call-events";
import type { Notices } from "../platform/notices";

const sendEveryMilliseconds = 80;
/** Six bytes a character, at JSON's worst, still fit in one notice. */
const pieceLength = 1200;

/** Holds the reply that a run is streaming, and publishes it once somebody watches. */
export class LiveReply {
  readonly #notices: Notices;
  readonly #runId: string;
  #call = 0;
  #written = { text: "", thinking: "" };
  #sent = { text: 0, thinking: 0 };
  #watched = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(notices: Notices, runId: string) {
    this.#notices = notices;
    this.#runId = runId;
  }

  add({ call, channel, text }: TextEvent): void {
    if (call !== this.#call) {
      this.#call = call;
      this.#written = { text: "", thinking: "" };
      this.#sent = { text: 0, thinking: 0 };
    }
    this.#written[channel] += text;
    this.#sendSoon();
  }

  /** A new watcher needs the reply from its start. */
  watch(): void {
    this.#watched = true;
    this.#sent = { text: 0, thinking: 0 };
    this.#sendSoon();
  }

  stop(): void {
    this.#watched = false;
    clearTimeout(this.#timer);
  }

  #sendSoon(): void {
    if (this.#watched) this.#timer ??= setTimeout(() => this.#send(), sendEveryMilliseconds);
  }

  #send(): void {
    this.#timer = undefined;
    for (const channel of ["thinking", "text"] as const) {
      const written = this.#written[channel];
      for (let offset = this.#sent[channel]; offset < written.length; offset += pieceLength) {
        const text = written.slice(offset, offset + pieceLength);
        this.#notices.publish({ type: "text", runId: this.#runId, call: this.#call, channel, offset, text });
      }
      this.#sent[channel] = written.length;
    }
  }
}
