import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";

const everyMilliseconds = 30_000;

/** Tables that have changed by a good part of their size, much as PostgreSQL's autovacuum picks them. */
const dueTables = `
  SELECT s.relid::regclass::text AS name FROM pg_stat_user_tables s JOIN pg_class c ON c.oid = s.relid
  WHERE c.relkind = 'r' AND greatest(s.n_mod_since_analyze, s.n_dead_tup) > 1000 + c.reltuples / 2`;

/** What a start after a crash would have to replay, and the disk has to hold. */
const logIsLong = "SELECT pg_current_wal_lsn() - redo_lsn > 64e6 AS due FROM pg_control_checkpoint()";

/** Does what is due, a table at a time, and leaves the database to others for `restMs` after each. Gives the tables. */
export async function keepUp(pool: pg.Pool, restMs = 0): Promise<string[]> {
  await pool.query("SELECT pg_stat_force_next_flush()");
  const names = (await pool.query<{ name: string }>(dueTables)).rows.map(({ name }) => name);
  for (const name of names) {
    await pool.query(`VACUUM (ANALYZE) ${name}`);
    await sleep(restMs);
  }
  if ((await pool.query<{ due: boolean }>(logIsLong)).rows[0]?.due) await pool.query("CHECKPOINT");
  return names;
}

/** PGlite has no background processes: without this its tables and its log only grow. Gives the function that stops it. */
export function startUpkeep(pool: pg.Pool, onError: (error: unknown) => void): () => Promise<unknown> {
  let last: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    last = last.then(() => keepUp(pool, 100)).catch(onError);
  }, everyMilliseconds).unref();
  return () => {
    clearInterval(timer);
    return last;
  };
}
