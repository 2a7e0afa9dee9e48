import { existsSync } from "node:fs";
import { mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { Socket } from "node:net";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";
import { InputError } from "@crosscheck/core/input-error";
import type pg from "pg";
import { Backend } from "./backend";
import { BackendConnection } from "./backend-connection";
import { type HeldLock, lockDirectory, type TakenLock } from "./directory-lock";
import { type PgliteSource, startPglite } from "./start-pglite";

/** Enough at once for the file system to sync them together, and few enough for any limit on open files. */
const filesAtOnce = 64;

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** Makes the names in a folder outlast a power cut. */
export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot sync a folder, and some file systems answer that they cannot.
  if (process.platform === "win32") return;
  await sync(folder, "r").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EINVAL") throw error;
  });
}

export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
  while (files.length > 0) await Promise.all(files.splice(0, filesAtOnce).map((file) => sync(file, "r+")));
  for (const entry of entries) if (entry.isDirectory()) await syncTree(join(folder, entry.name));
  await syncFolder(folder);
}

export interface Engine {
  config: pg.PoolConfig;
  /** Whether the database runs in this process. */
  inProcess: boolean;
  close(): Promise<void>;
}

const login = { user: "postgres", database: "postgres", ssl: false };

/**
 * Runs PostgreSQL in this process, on `dataDir`. Two processes on one directory would lose data, so the
 * second is refused, or with `share` is served by the first through the lock's socket.
 */
export async function openEmbedded(dataDir: string, share: boolean): Promise<Engine> {
  const lock = await mkdir(dataDir, { recursive: true, mode: 0o700 })
    .then(() => lockDirectory(dataDir))
    .catch((error: Error) => {
      throw new InputError(
        `Cannot use ${dataDir} as the data directory (${error.message}). Set CROSSCHECK_DATA_DIR to a folder that you can write to.`,
      );
    });
  if (lock.held) return host(dataDir, lock);
  if (share) return guest(lock);
  await lock.release();
  const holder = lock.processId === null ? "another process" : `process ${lock.processId}`;
  throw new InputError(
    `The data directory ${dataDir} is in use by ${holder}. Stop that one, or set CROSSCHECK_DATA_DIR to another folder. ` +
      "To run several processes together, give them one PostgreSQL with DATABASE_URL.",
  );
}

/** Starts a PGlite and serves it to `pg` clients in this process. */
export async function engineOver(source: PgliteSource): Promise<Engine & { connect(): BackendConnection }> {
  const backend = new Backend(source);
  await backend.start();
  const connect = (): BackendConnection => new BackendConnection(backend);
  // A second connection could only wait for the first, and one that is closed leaves its prepared statements behind.
  const config = { ...login, stream: connect, max: 1, idleTimeoutMillis: 0 };
  return { connect, config, inProcess: true, close: () => backend.close() };
}

async function host(dataDir: string, lock: HeldLock): Promise<Engine> {
  const starting = provide(join(dataDir, "postgres")).then(engineOver);
  const guests = new Set<Socket>();
  lock.server.on("connection", (socket) => {
    guests.add(socket.on("close", () => guests.delete(socket)));
    starting.then(
      (engine) => {
        const connection = engine.connect();
        if (socket.destroyed) return;
        pipeline(socket, connection, socket, () => connection.destroy());
      },
      () => socket.destroy(),
    );
  });
  try {
    const engine = await starting;
    return {
      ...engine,
      async close() {
        for (const socket of guests) socket.destroy();
        await engine.close();
        await lock.release();
      },
    };
  } catch (error) {
    await lock.release();
    throw error;
  }
}

async function provide(directory: string): Promise<PgliteSource> {
  if (!existsSync(directory)) {
    // Made under another name, so that a first start which is cut short leaves no half of a database.
    const unfinished = `${directory}.new`;
    await rm(unfinished, { recursive: true, force: true });
    await (await startPglite({ dataDir: unfinished })).close();
    // PGlite copies a new database into place without syncing it.
    await syncTree(unfinished);
    await rename(unfinished, directory);
    await syncFolder(dirname(directory));
  }
  return { dataDir: directory };
}

function guest({ address, release }: TakenLock): Engine {
  const stream = (): Socket => {
    const socket = new Socket();
    const dial = socket.connect.bind(socket);
    // `pg` asks for a host and a port, and gets the holder's socket instead.
    return Object.assign(socket, { connect: () => dial(address) });
  };
  return { config: { ...login, stream }, inProcess: false, close: release };
}
