import { statfs } from "node:fs/promises";
import type { Database } from "@crosscheck/db/database";

export const diskIsFull =
  "The database's disk is full. Free some space there, and Crosscheck goes on by itself.";

/** PostgreSQL's log grows by files of this size, and it stops when the next does not fit. */
const leastBytes = 16 * 2 ** 20;

/** How long a refusal is believed before the database is tried again. */
const rememberMilliseconds = 10_000;

/** Takes `leastBytes` of new space, which a small write would not, and gives it back. */
const tryRoom = `
  CREATE UNLOGGED TABLE room_probe AS SELECT repeat('x', 1000) FROM generate_series(1, ${leastBytes / 1024});
  DROP TABLE room_probe`;

/** Prisma and the embedded database keep the words of a refusal, but not always its SQLSTATE. */
const noRoom = /\b53100\b|No space left on device|quota exceeded/i;

/** Tells whether the database has room. Another machine's disk shows only in the writes that it refuses. */
export class DiskWatch {
  readonly #database: Database;
  readonly #dataDir: string;
  /** Null once there has been room since. */
  #refusedAt: number | null = null;
  #trying: Promise<boolean> | undefined;

  constructor(database: Database, dataDir: string) {
    this.#database = database;
    this.#dataDir = dataDir;
  }

  /** Gives whether the error was for lack of room. */
  hear(error: unknown): boolean {
    const full =
      error instanceof Error && noRoom.test(`${"code" in error ? error.code : ""} ${error.message}`);
    if (full) this.#refusedAt = performance.now();
    return full;
  }

  async isFull(): Promise<boolean> {
    if (this.#refusedAt !== null && performance.now() - this.#refusedAt < rememberMilliseconds) return true;
    if (this.#database.mode === "postgres") return this.#refusedAt !== null && this.#stillRefuses();
    const disk = await statfs(this.#dataDir).catch(() => null);
    // Some file systems report no size at all.
    return disk !== null && disk.blocks > 0 && disk.bavail * disk.bsize < leastBytes;
  }

  #stillRefuses(): Promise<boolean> {
    this.#trying ??= this.#database.pool
      .query(tryRoom)
      .then(
        () => {
          this.#refusedAt = null;
          return false;
        },
        (error) => this.hear(error),
      )
      .finally(() => {
        this.#trying = undefined;
      });
    return this.#trying;
  }
}
