import type { Clock } from "@crosscheck/core/clock";
import { longestRetryWait } from "@crosscheck/core/ledger/retry-delay";
import type { Model } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";

const pauseMs = { first: 500, longest: 30_000 };
/** After a pause the calls set off one by one and ever closer, so that a limit that still holds costs one request. */
const gap = { firstMs: 400, shrink: 0.7 };
/** An endpoint that has taken no call in this long is not limiting its rate. */
const patienceMs = 10 * 60_000;

/** Holds back all of one endpoint's calls while it says that it is busy. */
export class BackOff {
  readonly #clock: Clock;
  /** Counts the pauses. What a call from before the latest one meets is old news. */
  #round = 0;
  #nextStart = 0;
  #gapMs = 0;
  /** All the pauses since it last took a call. */
  #pausedMs = 0;
  #lastRefusal = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  around(model: Model): Model {
    return {
      ...model,
      // The place comes first, or those who queue for one would miss a pause that begins meanwhile.
      admit: async (signal) => {
        const leave = (await model.admit?.(signal)) ?? (() => {});
        await this.#waitForTurn(signal);
        if (signal.aborted) leave();
        signal.throwIfAborted();
        return leave;
      },
      chat: (request, signal) => this.#watch(model.chat(request, signal)),
    };
  }

  async #waitForTurn(signal: AbortSignal): Promise<void> {
    for (let round = -1; round !== this.#round && !signal.aborted; ) {
      round = this.#round;
      const now = this.#clock.now();
      const wait = Math.max(0, this.#nextStart - now);
      this.#nextStart = now + wait + this.#gapMs;
      this.#gapMs = Math.floor(this.#gapMs * gap.shrink);
      if (wait > 0) await this.#clock.sleep(wait, signal);
    }
  }

  async *#watch(stream: ReturnType<Model["chat"]>): ReturnType<Model["chat"]> {
    const round = this.#round;
    try {
      const reply = yield* stream;
      this.#pausedMs = 0;
      return reply;
    } catch (error) {
      if (!(error instanceof ModelError && error.kind === "busy" && this.#pause(error, round))) throw error;
      throw new ModelError("busy", error.message, { ...error, cause: error.cause, paused: true });
    }
  }

  /** False when waiting is of no use. */
  #pause({ retryAfterMs }: ModelError, round: number): boolean {
    const now = this.#clock.now();
    if (now - this.#lastRefusal > patienceMs) this.#pausedMs = 0;
    this.#lastRefusal = now;
    const asked = retryAfterMs ?? 0;
    if (asked > longestRetryWait || this.#pausedMs >= patienceMs) return false;
    if (round !== this.#round && now + asked <= this.#nextStart) return true;
    const wait = Math.max(asked, Math.min(pauseMs.first + this.#pausedMs, pauseMs.longest));
    if (round === this.#round) this.#pausedMs += wait;
    this.#round++;
    this.#nextStart = now + wait;
    this.#gapMs = gap.firstMs;
    return true;
  }
}
