import { setImmediate } from "node:timers/promises";
import type { Database } from "../database";

const mostTurns = 30;

/**
 * For background work. The embedded database serves one client at a time, so without this each of a page's
 * statements would wait behind a commit of its own. It never waits while the database is idle.
 */
export async function giveWay({ pool, mode }: Database): Promise<void> {
  if (mode !== "embedded") return;
  for (let turns = 0; turns < mostTurns; turns++) {
    // Whoever had the last turn gets to send their next statement.
    await setImmediate();
    if (pool.idleCount === pool.totalCount) return;
    await new Promise((resolve) => pool.once("release", resolve));
  }
}
