// Runs PGlite apart from the thread that serves requests, which a long query would otherwise hold up.
// Plain JavaScript, because a thread is started from a file, with no compiler in between.
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { durableStorage } from "./durable-storage.mjs";

const { fs, startParams = [] } = durableStorage(workerData.dataDir);
const pglite = await PGlite.create({
  ...workerData,
  fs,
  // All of these are resident from the start, 128 MB by default, and the system caches the same pages.
  startParams: [...startParams, "-c", "shared_buffers=16MB"],
  extensions: { pg_trgm },
  // PGlite would carry on after a crash of the PostgreSQL inside it. Ending the thread has it recover from its log.
  onStderr(/** @type {string} */ text) {
    if (!/^[\d :.-]+ \S+ \[\d+\] (?:PANIC|FATAL): /.test(text)) return true;
    parentPort?.postMessage(text);
    return process.exit(1);
  },
});
// A smaller sample than the usual, since nobody else is served while a table is analysed.
await pglite.exec("SET timezone = 'UTC'; SET default_statistics_target = 20");

// Each message is answered before the next is sent. Null asks to close.
parentPort?.on("message", async (/** @type {Uint8Array[] | null} */ requests) => {
  if (requests === null) return pglite.close().then(() => process.exit(0));
  /** @type {Buffer[]} */
  const parts = [];
  for (const request of requests)
    await pglite.execProtocolRawStream(request, { onRawData: (data) => void parts.push(Buffer.from(data)) });
  const reply = new Uint8Array(Buffer.concat(parts));
  parentPort?.postMessage(reply, [reply.buffer]);
});
parentPort?.postMessage(new Uint8Array());
