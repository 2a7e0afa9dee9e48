/** Wakes a loop that waits. A ring while the loop is busy ends its next wait at once. */
export class Alarm {
  #rung = false;
  #wake = (): void => {};

  ring(): void {
    this.#rung = true;
    this.#wake();
  }

  /** Waits for a ring, or this long. */
  async wait(milliseconds: number): Promise<void> {
    if (!this.#rung) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, milliseconds);
      });
      clearTimeout(timer);
    }
    // Rings come in bursts, and one turn of the loop serves them all.
    await new Promise(setImmediate);
    this.#rung = false;
  }
}
