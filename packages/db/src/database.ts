import { setFlagsFromString } from "node:v8";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { explainConnection, requireSessions } from "./check-connection";
import { type Engine, openEmbedded } from "./embedded/open-embedded";
import { startUpkeep } from "./embedded/upkeep";
import { type Prisma, PrismaClient } from "./generated/client";
import { migrate } from "./migrate";

export { Prisma } from "./generated/client";

// PGlite and Prisma are WebAssembly. V8 would optimise much of them that runs only once: a first start takes
// 7.4 s of processor time with this flag and 11.6 s without.
setFlagsFromString("--wasm-tiering-budget=100000000");

export type Transaction = Prisma.TransactionClient;

export interface Database {
  mode: "embedded" | "postgres";
  prisma: PrismaClient;
  pool: pg.Pool;
  /** A connection outside the pool, not yet connected. */
  client(): pg.Client;
  close(): Promise<void>;
}

export interface DatabaseOptions {
  /** Without one, the database is embedded and lives in `dataDir`. */
  url: string | undefined;
  dataDir: string;
  migrationsDir: string;
  /** Work through the process that holds the embedded database, if one does, instead of being refused. */
  share?: boolean;
  onError(error: unknown): void;
}

/** Opens the database and brings it up to date. */
export async function openDatabase(options: DatabaseOptions): Promise<Database> {
  return connectTo(await openEngine(options), options.url ? "postgres" : "embedded", options);
}

/** Works on the database as it stands, without migrating it. */
export async function withRawDatabase<T>(
  options: DatabaseOptions,
  work: (pool: pg.Pool) => Promise<T>,
): Promise<T> {
  const engine = await openEngine(options);
  const pool = poolOf(engine, options.onError);
  try {
    await reach(pool, options.url ? "postgres" : "embedded");
    return await work(pool);
  } finally {
    await pool.end();
    await engine.close();
  }
}

function poolOf(engine: Engine, onError: DatabaseOptions["onError"]): pg.Pool {
  return new pg.Pool({ ...engine.config, pipeline: true, onConnect }).on("error", onError);
}

async function onConnect(client: pg.ClientBase): Promise<void> {
  // A connection that breaks while in use fails its query. Its error event must not also end the process.
  client.on("error", () => {});
  // Prisma writes and reads times as if the session were in UTC. A pooler would refuse this as a start-up option.
  // PostgreSQL takes sums and searches for long statements, and would spend far longer compiling them than they run.
  await client.query("SET timezone = 'UTC'; SET jit = off");
}

async function openEngine(options: DatabaseOptions): Promise<Engine> {
  if (!options.url) return openEmbedded(options.dataDir, options.share ?? false);
  const config = { connectionString: options.url, connectionTimeoutMillis: 30_000 };
  return { config, inProcess: false, close: async () => {} };
}

export async function connectTo(
  engine: Engine,
  mode: Database["mode"],
  { migrationsDir, onError }: Pick<DatabaseOptions, "migrationsDir" | "onError">,
): Promise<Database> {
  const pool = poolOf(engine, onError);
  try {
    await reach(pool, mode);
    if (mode === "postgres") await requireSessions(pool);
    await migrate(pool, migrationsDir);
  } catch (error) {
    await pool.end();
    await engine.close();
    throw error;
  }
  // An embedded database serves one transaction at a time, so waiting for a turn is normal.
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: 60_000, timeout: 120_000 },
  });
  const stopUpkeep = engine.inProcess ? startUpkeep(pool, onError) : undefined;
  return {
    mode,
    prisma,
    pool,
    client: () => new pg.Client(engine.config),
    async close() {
      await stopUpkeep?.();
      await prisma.$disconnect();
      await pool.end();
      await engine.close();
    },
  };
}

async function reach(pool: pg.Pool, mode: Database["mode"]): Promise<void> {
  try {
    await pool.query("SELECT 1");
  } catch (error) {
    throw mode === "embedded" ? error : explainConnection(error as Error);
  }
}
