import { InputError } from "@crosscheck/core/input-error";
import type pg from "pg";

/** By Node's code for the fault. Unlike `psql`, `pg` checks the certificate under `sslmode=require` too. */
const advice: [code: RegExp, words: string][] = [
  [
    /SELF_SIGNED|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)|CERT_UNTRUSTED/,
    "Its certificate is from an authority that this machine does not trust. Add sslrootcert=/path/to/ca.pem to the URL, with that authority's certificate.",
  ],
  [/CERT_ALTNAME/, "Its certificate is for another host. Use the name that the certificate gives."],
  [
    /CERT_(?:HAS_EXPIRED|NOT_YET_VALID)/,
    "Its certificate is not valid today. Renew it, or check this machine's clock.",
  ],
];

/** Why the PostgreSQL in DATABASE_URL could not be reached, and what to do. */
export function explainConnection({ message, code = "", syscall }: NodeJS.ErrnoException): InputError {
  const next =
    syscall === "open"
      ? "Check the files in its sslrootcert, sslcert and sslkey."
      : (advice.find(([codes]) => codes.test(code))?.[1] ??
        "Check that it is running, or unset DATABASE_URL to use the embedded database.");
  return new InputError(`Cannot connect to the PostgreSQL in DATABASE_URL (${message || code}). ${next}`);
}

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
