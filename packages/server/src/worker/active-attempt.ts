import { suspend } from "@crosscheck/core/ledger/call-context";
import type { TextEvent } from "@crosscheck/core/ledger/call-events";
import type { Notices } from "../platform/notices";
import type { Job } from "../platform/queue";
import type { PlaceHolder } from "./provider-places";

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

/** A worker's hold on an attempt that it is running. */
export class ActiveAttempt implements PlaceHolder {
  readonly #abort = new AbortController();
  readonly signal: AbortSignal = this.#abort.signal;
  readonly reply: LiveReply;
  readonly priority: number;
  done: Promise<void> = Promise.resolve();
  readonly #since = performance.now();
  #called = false;
  #calling = false;
  #draining = false;

  constructor(notices: Notices, job: Job) {
    this.reply = new LiveReply(notices, job.runId);
    this.priority = job.priority;
  }

  /** It has waited for seconds, and has yet to make its first call. */
  get stalled(): boolean {
    return !this.#called && performance.now() - this.#since > 3000;
  }

  readonly onPlace = (held: boolean): void => {
    this.#calling = held;
    this.#called ||= held;
    if (this.#draining && !held) this.suspend();
  };

  /** Stops it at once, without ending it. */
  suspend(): void {
    this.#abort.abort(suspend);
  }

  /** Stops it as soon as it has no call in flight. */
  drain(): void {
    this.#draining = true;
    if (!this.#calling) this.suspend();
  }
}
