// biome-ignore lint/plugin: the interval of the one poll that tests wait with.
import { setTimeout as sleep } from "node:timers/promises";

/** Asks until the answer is there. The test's own time limit ends a wait for one that never comes. */
export async function eventually<T>(
  ask: () => Promise<T | null | undefined | false> | T | null | undefined | false,
): Promise<T> {
  for (;;) {
    const began = performance.now();
    const answer = await ask();
    if (answer) return answer;
    // A costly question is asked less often, since it takes the processor from the work that it waits for.
    await sleep(Math.min(200, 10 + 4 * (performance.now() - began)));
  }
}
