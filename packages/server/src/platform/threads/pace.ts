import { setImmediate } from "node:timers/promises";

const turnMilliseconds = 20;

/** For a long loop of small steps. Awaited after each, it lets other work in whenever the loop has had its turn. */
export function pace(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < turnMilliseconds) return;
    await setImmediate();
    since = performance.now();
  };
}
