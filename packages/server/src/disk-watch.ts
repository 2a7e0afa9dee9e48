import { statfs } from "node:fs/promises";

export const diskIsFull =
  "The database's disk is full. Free some space there, and Crosscheck goes on by itself.";

/** PostgreSQL's log grows by files of this size, and it stops when the next does not fit. */
const leastBytes = 16 * 2 ** 20;

/** Longer than a worker's heartbeat, whose write would be refused next. */
const rememberMilliseconds = 10_000;

/** Prisma and the embedded database keep the words of a refusal, but not always its SQLSTATE. */
const noRoom = /\b53100\b|No space left on device|quota exceeded/i;

/** Tells whether the database has room. Another machine's disk shows only in the writes that it refuses. */
export class DiskWatch {
  readonly #dataDir: string | null;
  #refusedAt = -Infinity;

  /** `dataDir` is the embedded database's. */
  constructor(dataDir: string | null) {
    this.#dataDir = dataDir;
  }

  hear(error: unknown): void {
    if (error instanceof Error && noRoom.test(`${"code" in error ? error.code : ""} ${error.message}`))
      this.#refusedAt = performance.now();
  }

  async isFull(): Promise<boolean> {
    if (performance.now() - this.#refusedAt < rememberMilliseconds) return true;
    const disk = this.#dataDir === null ? null : await statfs(this.#dataDir).catch(() => null);
    // Some file systems report no size at all.
    return disk !== null && disk.blocks > 0 && disk.bavail * disk.bsize < leastBytes;
  }
}
