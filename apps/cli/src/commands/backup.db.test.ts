import { writeFileSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { backUp } from "@crosscheck/server/admin/backups";
import { readEnvironment } from "@crosscheck/server/platform/environment";
import { eventually, withEmptyPglite } from "@crosscheck/server/testing/test-server";
import { expect, it } from "vitest";
import { launch } from "../testing/crosscheck";
import { installation } from "../testing/installation";
import { scratchFolder } from "../testing/scratch-folder";

it("moves a running embedded installation to a new database, finishes its run there and prunes it", async () => {
  const { env, judge, start, init, client, requestsTo } = await installation();
  const [target, cwd] = [{ ...env }, await scratchFolder()];
  const crosscheck = (...args) => launch(args, { env, cwd }).ended;
  Object.assign(env, { DATABASE_URL: undefined, CROSSCHECK_DATA_DIR: await scratchFolder() });
  expect(await crosscheck("backup", "a.gz")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no database"),
  });

  await withEmptyPglite(env.CROSSCHECK_DATA_DIR);
  const server = await start("serve");
  const api = client(JSON.parse((await init()).stdout).apiKey);
  const odd = "Nul \0, a line separator \u2028, 'quotes' and \\N 🍐";
  const given = await api.finished(
    await api.json("/v1/runs", { task: `List 2 of ${odd}`, output: odd, files: { "a.txt": odd } }),
  );
  await api.send(`/v1/runs/${given.id}/reviews`, { outcome: "bad", note: "Two\nlines" });
  const [reviewed, unfinished] = [await api.finished(given), await api.submit()];
  await eventually(() => requestsTo("judge") === 1);

  expect(await crosscheck("backup", "a.gz")).toMatchObject({
    code: 0,
    stdout: "Backed up 2 runs and 2 calls to a.gz.\n",
  });
  expect((await stat(join(cwd, "a.gz"))).mode & 0o77).toBe(0);
  for (const [file, cause] of [
    ["a.gz", "exists already"],
    ["nowhere/b.gz", "Cannot write"],
  ])
    expect(await crosscheck("backup", file)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  const taken = join(cwd, "taken.gz");
  const overtaken = backUp({ environment: readEnvironment(env), onError: console.error }, taken);
  writeFileSync(taken, "Another backup");
  await expect(overtaken).rejects.toThrow("exists already");
  expect(await readFile(taken, "utf8")).toBe("Another backup");
  expect((await readdir(cwd)).sort()).toEqual(["a.gz", "taken.gz"]);
  await server.stop("SIGKILL");

  Object.assign(env, target);
  expect(await crosscheck("restore", "a.gz")).toMatchObject({ code: 0, stderr: "" });
  await crosscheck("backup", "b.gz");
  const rows = async (file) =>
    gunzipSync(await readFile(join(cwd, file)))
      .toString()
      .split("\n")
      .slice(1, -2);
  expect((await rows("b.gz")).filter((row) => row !== '["restored",""]')).toEqual(await rows("a.gz"));

  judge.hangs = false;
  await start("serve");
  expect(await api.finished(given)).toEqual(reviewed);
  const resumed = await api.finished(unfinished);
  expect([resumed.verdict, resumed.calls.map(({ status }) => status), requestsTo("producer")]).toEqual([
    "passed",
    ["completed", "interrupted", "completed"],
    1,
  ]);
  // Its review takes the next number of a sequence.
  expect((await api.send(`/v1/runs/${resumed.id}/reviews`, { outcome: "good" })).status).toBe(201);

  const prune = (...args) => crosscheck("prune", "--older-than", ...args);
  expect(await prune("6m")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("in days, such as 90d"),
  });
  expect(JSON.parse((await prune("0d", "--json")).stdout)).toMatchObject({ runs: 2, inReview: 0 });
  expect(await api.finished(given)).toEqual({ ...reviewed, output: null, prunedAt: expect.any(String) });
  expect(JSON.parse((await crosscheck("doctor", "--json")).stdout).healthy).toBe(true);
});
