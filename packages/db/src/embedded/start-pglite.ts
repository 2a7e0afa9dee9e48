import { Worker } from "node:worker_threads";
import type { PGliteOptions } from "@electric-sql/pglite";

export type PgliteSource = Pick<PGliteOptions, "dataDir" | "loadDataDir">;

/** A PGlite in a thread of its own. It takes one request at a time, and after one has failed it takes no more. */
export interface Pglite {
  /** Runs requests in PostgreSQL's wire protocol, and gives their replies as one. */
  execute(requests: Uint8Array[]): Promise<Buffer>;
  close(): Promise<void>;
}

export async function startPglite(source: PgliteSource): Promise<Pglite> {
  const thread = new Worker(new URL("./pglite-thread.mjs", import.meta.url), {
    workerData: source,
    execArgv: [],
    // The thread makes few objects, and would grow this space to 17 MB.
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
  });
  let asked: { resolve(reply: Buffer): void; reject(error: unknown): void } | undefined;
  let failure: Error | undefined;
  const fail = (cause?: unknown): void => {
    const why = cause instanceof Error ? `: ${cause.message}` : "";
    failure ??= new Error(`The embedded database has stopped${why}`, { cause });
    asked?.reject(failure);
  };
  const exited = new Promise((resolve) => thread.once("exit", resolve)).then(() => fail());
  thread.on("error", fail);
  thread.on("message", (reply: Uint8Array | string) =>
    typeof reply === "string" ? fail(new Error(reply)) : asked?.resolve(Buffer.from(reply.buffer)),
  );
  const answer = (): Promise<Buffer> =>
    new Promise<Buffer>((resolve, reject) => {
      asked = { resolve, reject };
      thread.ref();
      if (failure) reject(failure);
      // A database that nobody has closed must not keep its process alive.
    }).finally(() => thread.unref());

  await answer();
  return {
    execute(requests) {
      // Copies of their own, since a small Buffer shares its memory with others.
      thread.postMessage(requests.map((request) => new Uint8Array(request)));
      return answer();
    },
    close() {
      thread.ref();
      thread.postMessage(null);
      return exited;
    },
  };
}
