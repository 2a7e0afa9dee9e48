import { setTimeout as sleep } from "node:timers/promises";

/** SQLSTATEs: the connection, a deadlock, a transaction that idled, a full disk, too many clients, a shutdown, a failed write. */
const states = /^(?:08...|40P01|25P03|53[13]00|57P0.|58030)$/;
const network = /^E(?:CONN|NOENT|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)/;
/** These come with no code. */
const words =
  /^Connection terminated|is not queryable|^timeout exceeded when trying to connect|^The embedded database/;

/** Whether an error of `pg` speaks of the database's state and not of the statement, so that a later try may succeed. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return states.test(code) || network.test(code) || words.test(error.message);
}

const retryMilliseconds = 500;

/** Tries again for as long as the database is away or full. `onOutage` hears of it once. */
export async function outlastOutages<T>(
  work: () => Promise<T>,
  { givesUp, onOutage }: { givesUp(): boolean; onOutage?(error: unknown): void },
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || givesUp()) throw error;
      if (tries === 1) onOutage?.(error);
      await sleep(retryMilliseconds);
    }
  }
}
