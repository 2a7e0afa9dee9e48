import type { Transaction } from "@crosscheck/db/database";
import type { Services } from "../platform/services";
import { eventually } from "./test-server";

/**
 * Runs `second` while `first` has made its changes and not committed them. `first` commits once `second` has ended or
 * waits for a lock. Gives what `second` gave. Only a real PostgreSQL has two transactions open at once.
 */
export async function overlap<Result>(
  services: Services,
  first: (services: Services) => Promise<unknown>,
  second: () => Promise<Result>,
): Promise<Result> {
  const { prisma, pool } = services.database;
  const waiters = "SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))";
  let outcome: Promise<Result> | undefined;
  let ended = false;
  const lingering = (work: (tx: Transaction) => Promise<unknown>): Promise<unknown> =>
    prisma.$transaction(async (tx) => {
      const result = await work(tx);
      const [own] = await tx.$queryRaw<{ pid: number }[]>`SELECT pg_backend_pid() AS pid`;
      outcome = second().finally(() => {
        ended = true;
      });
      outcome.catch(() => {});
      await eventually(async () => ended || (await pool.query(waiters, [own?.pid])).rowCount);
      return result;
    });
  const held = new Proxy(prisma, {
    get: (_, key) => (key === "$transaction" ? lingering : Reflect.get(prisma, key)),
  });
  await first({ ...services, database: { ...services.database, prisma: held } });
  if (!outcome) throw new Error("The first operation began no transaction.");
  return outcome;
}
