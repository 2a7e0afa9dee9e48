import { randomBytes } from "node:crypto";
import type pg from "pg";
import { type Database, Prisma } from "./database";

/**
 * Plain SQL, which a Prisma transaction can run too. Both kinds agree on text, booleans, `int`, `float8`
 * and arrays of those, so cast every other result.
 */
export interface Statements {
  $queryRaw<Rows>(query: TemplateStringsArray | Prisma.Sql, ...values: unknown[]): Promise<Rows>;
  /** Only for pg-boss, which writes its own statements. */
  $queryRawUnsafe<Rows>(text: string, ...values: unknown[]): Promise<Rows>;
  /** Sends each statement as it is given, without waiting for the one before. */
  pipelined?: true;
}

/** Runs steps in order, in one trip to the database where it can. Each gives its statement before it awaits anything. */
export async function together<Results extends unknown[]>(
  tx: Statements,
  steps: [...{ [Index in keyof Results]: () => Promise<Results[Index]> }],
): Promise<Results> {
  if (tx.pipelined) return Promise.all(steps.map((step) => step())) as Promise<Results>;
  const results: unknown[] = [];
  for (const step of steps) results.push(await step());
  return results as Results;
}

/**
 * A plan is kept while its tables grow, so these leave the planner only lookups by index. Without them, each of a
 * new database's first 500 runs scanned 640 rows, a number that grows until the tables are next analysed.
 */
const byIndex = [
  "plan_cache_mode = force_generic_plan",
  "enable_seqscan = off",
  "enable_hashjoin = off",
  "enable_mergejoin = off",
];

const beginWith = (settings: string[]): string => ["BEGIN", ...settings].join("; SET LOCAL ");

const begin: Record<Database["mode"], string> = {
  embedded: beginWith(byIndex),
  // A process that freezes in the middle must not keep its locks from the others.
  postgres: beginWith([...byIndex, "idle_in_transaction_session_timeout = '10s'"]),
};

/** For each connection, the name that each statement is prepared under. */
const prepared = new WeakMap<pg.PoolClient, Map<string, string>>();

function statementsOn(client: pg.PoolClient): Statements {
  const names = prepared.get(client) ?? new Map<string, string>();
  prepared.set(client, names);
  return {
    pipelined: true,
    $queryRaw(query, ...parts) {
      const { text, values } = "raw" in query ? Prisma.sql(query, ...parts) : query;
      return this.$queryRawUnsafe(text, ...values);
    },
    async $queryRawUnsafe<Rows>(text: string, ...values: unknown[]) {
      // Random, because all connections to an embedded database share one set of names.
      if (!names.has(text)) names.set(text, randomBytes(8).toString("hex"));
      return (await client.query({ name: names.get(text), text, values })).rows as Rows;
    },
  };
}

/** Prepared statements that each commit by themselves, so that one takes one trip to the database. */
export async function withPrepared<T>({ pool }: Database, work: (db: Statements) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  return work(statementsOn(client)).finally(() => client.release());
}

/**
 * A transaction for the few statements that run many times a second and find their rows by key. Each is
 * prepared once for each connection, so its text must not vary. In Prisma's own transaction, which plans every
 * statement anew, a batch on the embedded database took half as much processor time again.
 */
export async function inPreparedTransaction<T>(
  { pool, mode }: Database,
  work: (tx: Statements) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  try {
    const [, result] = await Promise.all([client.query(begin[mode]), work(statementsOn(client))]);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    // A connection that cannot even roll back is of no more use.
    client.release(
      await client.query("ROLLBACK").then(
        () => false,
        () => true,
      ),
    );
    throw error;
  }
}
