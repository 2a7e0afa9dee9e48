import type { Database } from "@crosscheck/db/database";
import { leaseSeconds } from "../queue";

type Client = ReturnType<Database["client"]>;

/** Numbered advisory locks on a connection of their own. PostgreSQL frees them when a process dies. */
export interface LockSession {
  /** Waits for the lock, behind those who asked earlier. Nothing else on this session runs meanwhile. */
  take(name: string, number: number): Promise<void>;
  /** The first of the numbers that was free, now held, or null. */
  takeAny(name: string, numbers: number[]): Promise<number | null>;
  /** Never fails: a lock whose connection has broken is free. */
  free(name: string, number: number): Promise<void>;
  close(): Promise<void>;
}

/** Connects on first use, and again after a break. */
export function lockSession(database: Database): LockSession {
  let client: Client | null = null;
  let last: Promise<unknown> = Promise.resolve();
  let closed = false;

  async function connected(): Promise<Client> {
    if (closed) throw new Error("The database has been closed.");
    if (client) return client;
    const fresh = database.client();
    const pulse = setInterval(() => query("SELECT", []).catch(() => {}), (leaseSeconds * 1000) / 3).unref();
    const forget = (): void => {
      clearInterval(pulse);
      if (client === fresh) client = null;
    };
    client = fresh.on("error", forget).on("end", forget);
    await fresh.connect();
    // A process that has frozen loses its locks as it loses its runs.
    await fresh.query(`SET idle_session_timeout = '${leaseSeconds}s'`);
    return fresh;
  }

  function query(text: string, values: unknown[]): Promise<{ number: number }[]> {
    const result = last.then(async () => (await (await connected()).query(text, values)).rows);
    last = result.catch(() => {});
    return result;
  }

  return {
    take: async (name, number) =>
      void (await query("SELECT pg_advisory_lock(hashtext($1), $2)", [name, number])),
    async takeAny(name, numbers) {
      const text =
        "SELECT number FROM unnest($2::int[]) AS number WHERE pg_try_advisory_lock(hashtext($1), number) LIMIT 1";
      return (await query(text, [name, numbers]))[0]?.number ?? null;
    },
    free: async (name, number) =>
      void (await query("SELECT pg_advisory_unlock(hashtext($1), $2)", [name, number]).catch(() => {})),
    async close() {
      closed = true;
      await client?.end();
    },
  };
}
