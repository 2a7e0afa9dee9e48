/** The longest that background work gives way at a time, so that steady traffic only slows it. */
const longestWaitMilliseconds = 250;

/** The requests that a person is waiting for. They share a thread, and perhaps a database's one backend, with a worker. */
export class Foreground {
  readonly #waiting = new Set<() => void>();
  #busy = 0;

  async serve<T>(work: () => Promise<T>): Promise<T> {
    this.#busy++;
    try {
      return await work();
    } finally {
      if (--this.#busy === 0) for (const wake of this.#waiting) wake();
    }
  }

  /** Resolves when none is being served, or after a while. */
  async giveWay(): Promise<void> {
    if (this.#busy === 0) return;
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, longestWaitMilliseconds);
      this.#waiting.add(wake);
    });
  }
}
