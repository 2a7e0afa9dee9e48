import { mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lockDirectory } from "@crosscheck/db/embedded/directory-lock";
import { expect, it, onTestFinished } from "vitest";
import { readEnvironment } from "../platform/environment";
import { backUp } from "./backups";

it("says in one sentence that the server stopped during a backup, and leaves no file", async () => {
  const folder = await mkdtemp(join(tmpdir(), "backup-"));
  await mkdir(join(folder, "postgres"));
  const lock = await lockDirectory(folder);
  onTestFinished(() => lock.release().then(() => rm(folder, { recursive: true })));
  // As a stopping server does to its guests.
  lock.server.on("connection", (socket) => socket.once("data", () => socket.destroy()));

  const environment = readEnvironment({ CROSSCHECK_DATA_DIR: folder });
  await expect(backUp({ environment, onError() {} }, join(folder, "a.gz"))).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(/^The database went away during the backup .* run the backup again\.$/),
  });
  expect((await readdir(folder)).sort()).toEqual(["lock", "postgres"]);
});
