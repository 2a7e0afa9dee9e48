/** Wakes a loop that waits. A notification while the loop is busy ends its next wait at once. */
export class Wakeup {
  #notified = false;
  #wake = (): void => {};

  notify(): void {
    this.#notified = true;
    this.#wake();
  }

  /** Waits for a notification, or this long. */
  async wait(milliseconds: number): Promise<void> {
    if (!this.#notified) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, milliseconds);
      });
      clearTimeout(timer);
    }
    // Notifications come in bursts, and one turn of the loop serves them all.
    await new Promise(setImmediate);
    this.#notified = false;
  }
}
