import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { expect, it, onTestFinished, vi } from "vitest";
import { emptyPglite } from "../testing/empty-pglite";
import { durableStorage } from "./durable-storage.mjs";

it.skipIf(process.env.TEST_DATABASE_URL)(
  "syncs the log at each commit, and the table at a checkpoint",
  async () => {
    const folder = fs.mkdtempSync(join(tmpdir(), "durable-"));
    const pglite = await PGlite.create({ ...(await emptyPglite()), ...durableStorage(folder) });
    const synced: number[] = [];
    const spy = vi.spyOn(fs, "fsyncSync").mockImplementation((fd) => void synced.push(fs.fstatSync(fd).ino));
    onTestFinished(async () => {
      await pglite.close();
      spy.mockRestore();
      fs.rmSync(folder, { recursive: true });
    });
    const syncs = async (statement: string, file: string) => {
      synced.length = 0;
      await pglite.exec(statement);
      const { rows } = await pglite.query<{ path: string }>(`SELECT ${file} AS path`);
      return synced.includes(fs.statSync(join(folder, rows[0].path)).ino);
    };
    const log = "'pg_wal/' || pg_walfile_name(pg_current_wal_lsn())";

    await pglite.exec("CREATE TABLE note (id int)");
    for (const id of [1, 2, 3]) expect(await syncs(`INSERT INTO note VALUES (${id})`, log)).toBe(true);
    expect(await syncs("CHECKPOINT", "pg_relation_filepath('note')")).toBe(true);
  },
);
