import { InputError } from "@crosscheck/core/input-error";
import type pg from "pg";

/** Other clients of a busy pooler can hide the sharing from one try. */
const tries = 5;

/**
 * Refuses a pooler that lends a server's connection for one transaction at a time. Locks, `LISTEN` and
 * prepared statements would then go astray without an error.
 */
export async function requireSessions(pool: pg.Pool): Promise<void> {
  const clients = [await pool.connect()];
  try {
    const [first] = clients as [pg.PoolClient & { processID?: number }];
    const own = await backendOf(first);
    // A pooler greets its clients with a process id that it has made up.
    if (own === first.processID) return;
    const second = await pool.connect();
    clients.push(second);
    for (let tried = 0; tried < tries; tried++) {
      if ((await backendOf(first)) === own && (await backendOf(second)) !== own) continue;
      throw new InputError(
        "DATABASE_URL leads to a pooler in transaction or statement mode, where Crosscheck's advisory locks, LISTEN and prepared statements cannot work. Use session mode (pool_mode = session in PgBouncer), or connect to PostgreSQL directly.",
      );
    }
  } finally {
    for (const client of clients) client.release();
  }
}

async function backendOf(client: pg.PoolClient): Promise<number> {
  return (await client.query("SELECT pg_backend_pid() AS pid")).rows[0].pid;
}
