import type { Database } from "@crosscheck/db/database";

export type Run = (text: string, ...values: unknown[]) => Promise<unknown>;

/** Loads rows with no check of their foreign keys, and builds the plain indexes afterwards, which is far quicker. */
export async function inBulk({ pool }: Database, load: (run: Run) => Promise<void>): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; SET LOCAL session_replication_role = replica; SET LOCAL jit = off;
      SET LOCAL work_mem = '128MB'; SET LOCAL maintenance_work_mem = '128MB'`);
    const { rows: indexes } = await client.query<{ indexname: string; indexdef: string }>(
      "SELECT * FROM pg_indexes WHERE schemaname = 'public' AND indexdef NOT LIKE 'CREATE UNIQUE %'",
    );
    for (const { indexname } of indexes) await client.query(`DROP INDEX "${indexname}"`);
    await load((text, ...values) => client.query(text, values));
    for (const { indexdef } of indexes) await client.query(indexdef);
    await client.query("COMMIT");
    // As the embedded database's upkeep and PostgreSQL's autovacuum would have done by now.
    await client.query("VACUUM (ANALYZE)");
  } finally {
    client.release();
  }
}
