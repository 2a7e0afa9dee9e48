// biome-ignore lint/plugin: the one place where a fault test may let time pass.
import { setTimeout as sleep } from "node:timers/promises";

/** How long a harm lasts or is in coming, where that is what a test is about. Never a wait for the server to act. */
export function lasting(milliseconds: number): Promise<void> {
  return sleep(milliseconds);
}
