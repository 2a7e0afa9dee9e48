// PGlite as it comes never syncs: it starts with `-F`, its file system has no `fsync`, and its `fdatasync`
// is a stub. Plain JavaScript, as the thread that imports it is.
import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

/**
 * The parts of Emscripten's file system that PGlite's types leave out.
 * @typedef {{ nfd: number, node: { mode: number } }} Stream
 * @typedef {{ stream_ops: { fsync?(stream: Stream): number }, tryFSOperation(work: () => void): void }} Driver
 */

class SyncedFS extends NodeFS {
  /** @override @type {NodeFS["init"]} */
  async init(pglite, options) {
    const { emscriptenOpts } = await super.init(pglite, options);
    emscriptenOpts.preRun?.push((module) => {
      const driver = /** @type {{ NODEFS: Driver }} */ (/** @type {unknown} */ (module)).NODEFS;
      driver.stream_ops.fsync = ({ nfd, node }) => {
        // Windows cannot sync a folder.
        if (process.platform === "win32" && module.FS.isDir(node.mode)) return 0;
        // This turns a failure into an errno, so PostgreSQL knows not to acknowledge the commit.
        driver.tryFSOperation(() => fs.fsyncSync(nfd));
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

/**
 * The options with which every commit is on the disk before it is acknowledged.
 * @param {string | undefined} dataDir Without one, the database is in memory.
 * @returns {import("@electric-sql/pglite").PGliteOptions}
 */
export function durableStorage(dataDir) {
  return {
    fs: dataDir === undefined ? undefined : new SyncedFS(dataDir),
    startParams: [
      ...PGlite.defaultStartParams.filter((part) => part !== "-F"),
      "-c",
      "wal_sync_method=fsync",
    ],
  };
}
