import { suspend } from "@crosscheck/core/ledger/call-context";
import type { Notices } from "../platform/notices";
import type { Job } from "../platform/queue";
import { LiveReply } from "./live-reply";
import type { PlaceHolder } from "./provider-places";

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
