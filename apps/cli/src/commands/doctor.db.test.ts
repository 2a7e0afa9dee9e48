import { existsSync } from "node:fs";
import { join } from "node:path";
import { readEnvironment } from "@crosscheck/server/platform/environment";
import { openStorage } from "@crosscheck/server/platform/services";
import { expect, it } from "vitest";
import { freePort, launch } from "../testing/crosscheck";
import { installation } from "../testing/installation";
import { scratchFolder } from "../testing/scratch-folder";

const migrationsDir = join(import.meta.dirname, "../../../../prisma/migrations");

it("reconciles and repairs the ledger while the server holds the database", async () => {
  const { env, start } = await installation();
  await start("serve");
  const database = await openStorage(
    { environment: readEnvironment(env), migrationsDir, onError: console.error },
    true,
  );
  await database.pool.query(
    "INSERT INTO series_rollup SELECT 15, 'epoch', id, 1, 50, 200, 0, 0, 0.25, 0 FROM project",
  );
  await database.close();

  const broken = await launch(["doctor"], { env }).ended;
  expect(broken).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("do not add up to 1 row of series_rollup"),
  });
  const repaired = await launch(["doctor", "--repair", "--json"], { env }).ended;
  expect(repaired.code).toBe(0);
  expect(JSON.parse(repaired.stdout).checks.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "Database passed",
    "Queue passed",
    "Ledger warning",
    "Ledger passed",
    "Provider ollama passed",
  ]);
});

it("makes no database where there is none, and fails for a provider that is down", async () => {
  const env = {
    CROSSCHECK_DATA_DIR: join(await scratchFolder(), "data"),
    OLLAMA_HOST: `127.0.0.1:${await freePort()}`,
  };
  const { code, stdout } = await launch(["doctor"], { env }).ended;
  expect(stdout).toMatch(/warning +Database: There is none in .*\n.*failed +Provider ollama: /);
  expect([code, existsSync(env.CROSSCHECK_DATA_DIR)]).toEqual([1, false]);
});
