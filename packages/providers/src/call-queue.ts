import { onAbort } from "./on-abort";

export interface Caller {
  /** The model, where its server must load it. Null where the order of models costs nothing. */
  loads: string | null;
  /** A whole number. The higher goes first, whatever it loads. */
  priority: number;
}

interface Waiter extends Caller {
  enter(): void;
}

/** How many runs to begin beyond the places, so that there are many calls to make with each model that is loaded. */
export const modelGroup = 16;

/** How often in a row the one who has waited longest can be passed over. */
export const mostSkips = 64;

/**
 * Gives out a provider's places. A local server may have to unload one model to load another, which takes
 * longer than most calls, so those who want the model that was used last go first.
 */
export class CallQueue {
  readonly #waiters: Waiter[] = [];
  #free: number;
  #loaded: string | null = null;
  #skips = 0;

  constructor(places: number) {
    this.#free = places;
  }

  get waiting(): number {
    return this.#waiters.length;
  }

  /** Gives the function that frees the place. Throws the signal's reason. */
  join(caller: Caller, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const unlisten = onAbort(signal, () => {
        this.#waiters.splice(this.#waiters.indexOf(waiter), 1);
        reject(signal.reason);
      });
      let left = false;
      const leave = (): void => {
        if (left) return;
        left = true;
        this.#free++;
        this.#advance();
      };
      const waiter = {
        ...caller,
        enter() {
          unlisten();
          resolve(leave);
        },
      };
      this.#waiters.push(waiter);
      this.#advance();
    });
  }

  #advance(): void {
    if (this.#free === 0 || this.#waiters.length === 0) return;
    const index = this.#skips < mostSkips ? this.#best() : 0;
    const [next] = this.#waiters.splice(index, 1);
    this.#skips = index === 0 ? 0 : this.#skips + 1;
    this.#loaded = next?.loads ?? this.#loaded;
    this.#free--;
    next?.enter();
  }

  #best(): number {
    const ranks = this.#waiters.map(
      ({ priority, loads }) => 2 * priority + Number(loads === null || loads === this.#loaded),
    );
    return ranks.indexOf(Math.max(...ranks));
  }
}
