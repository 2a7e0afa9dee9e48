import type { Admission } from "@crosscheck/core/ledger/admit-call";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { CallRequest } from "../ledger/admissions";
import type { Job } from "../platform/queue";
import type { Commit, Committed } from "./leases";

/** How long events that cost nothing may wait to share the commit of the next call. */
const lingerMilliseconds = 200;

/** Gathers an attempt's events and stores them in order, in as few commits as is safe. */
export class AttemptLog {
  readonly #job: Job;
  readonly #commit: Commit;
  readonly #unsaved: RunEvent[] = [];
  readonly #onLost: () => void;
  #lost = false;
  #sequence: number;
  #writing: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #urge: NodeJS.Immediate | undefined;
  #failure: { error: unknown } | undefined;

  /** `onLost` is told once nothing more can be stored: the attempt is another worker's, or the database has failed. */
  constructor(job: Job, sequence: number, commit: Commit, onLost: () => void) {
    this.#onLost = onLost;
    this.#job = job;
    this.#sequence = sequence;
    this.#commit = commit;
  }

  add(...events: RunEvent[]): void {
    this.#unsaved.push(...events);
    this.#timer ??= setTimeout(() => void this.save(), lingerMilliseconds);
    // A reply was paid for, so it waits only for what follows from it without a pause, such as its draft or score.
    if (events.some(({ type }) => type === "call-ended")) this.#urge ??= setImmediate(() => void this.save());
  }

  /** Stores what is unsaved, and after it the start of the requested call if its budgets admit it. */
  save(request?: CallRequest): Promise<Admission | null> {
    clearTimeout(this.#timer);
    clearImmediate(this.#urge);
    this.#timer = undefined;
    this.#urge = undefined;
    const written = this.#writing.then(() => this.#write(request));
    this.#writing = written;
    return written;
  }

  /** Resolves to whether every event is stored. Throws what the database threw. */
  async close(): Promise<boolean> {
    await this.save();
    if (this.#failure) throw this.#failure.error;
    return !this.#lost;
  }

  async #write(request?: CallRequest): Promise<Admission | null> {
    const events = this.#unsaved.splice(0);
    if (this.#lost || (events.length === 0 && !request)) return null;
    const { held, admission } = await this.#commit({
      ...this.#job,
      sequence: this.#sequence,
      events,
      request,
    }).catch((error: unknown): Committed => {
      this.#failure = { error };
      return { held: false, admission: null };
    });
    this.#lost = !held;
    if (!held) this.#onLost();
    this.#sequence += events.length + Number(admission?.type === "start");
    return admission;
  }
}
