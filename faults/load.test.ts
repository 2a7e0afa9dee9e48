import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "@crosscheck/server/testing/test-server";
import { expect, it } from "vitest";
import type { Launched } from "../apps/cli/src/testing/crosscheck";
import { scratchFolder } from "../apps/cli/src/testing/scratch-folder";
import { modes } from "../bench/rig/site";
import { startOrdeal } from "./ordeal";

it.each(modes)("verifies 14 large Python files once while other runs go on, on %s", async (mode) => {
  const { site, startBatch, submitRun, requests, settle } = await startOrdeal({ mode });
  await site.start("serve", "--concurrency", "8");
  if (mode === "postgres") await site.start("worker", "--concurrency", "8");
  const source = Array.from({ length: 54_000 }, (_, n) => `def f${n}(a):\n    return a + ${n}\n\n`).join("");
  const files = Object.fromEntries(Array.from({ length: 14 }, (_, n) => [`part${n}.py`, source]));
  const task = `Write Python modules and save them to ${Object.keys(files).join(", ")}`;
  await startBatch(300);
  await requests(10);
  const runId = await submitRun({ task, output: "Done.", files });
  expect(await settle()).toMatchObject({ counts: { passed: 300 }, usage: { calls: 600, unknownCalls: 0 } });
  const attempts = await site.withDatabase(({ prisma }) => prisma.attempt.findMany({ where: { runId } }));
  expect(attempts).toMatchObject([{ verdict: "passed", lease: 0 }]);
});

/** The most that a process has held so far. */
function peakMegabytes({ child }: Launched): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
}

it("backs up small rows followed by large ones in bounded memory, and says when the server has gone", async () => {
  const { site } = await startOrdeal({
    mode: "embedded",
    async fill({ pool }) {
      await pool.query("INSERT INTO setting SELECT 'small ' || n, '' FROM generate_series(1, 1000) n");
      await pool.query(
        "INSERT INTO setting SELECT 'large ' || n, repeat(md5(n::text), 15000) FROM generate_series(1, 500) n",
      );
    },
  });
  const server = await site.start("serve");
  const folder = await scratchFolder();
  const before = peakMegabytes(server);
  // The rows are 240 MB.
  site.env.NODE_OPTIONS = "--max-old-space-size=128";
  expect(await site.launch("backup", join(folder, "whole.gz")).ended).toMatchObject({ code: 0 });
  expect(peakMegabytes(server) - before).toBeLessThan(150);

  const backup = site.launch("backup", join(folder, "cut.gz"));
  await eventually(() =>
    readdirSync(folder).some((name) => name.endsWith(".partial") && statSync(join(folder, name)).size > 0),
  );
  await server.stop("SIGKILL");
  expect(await backup.ended).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error: The database went away during the backup.*\n$/),
  });
  expect(readdirSync(folder)).toEqual(["whole.gz"]);

  site.env.CROSSCHECK_DATA_DIR = await scratchFolder();
  expect(await site.launch("restore", join(folder, "whole.gz")).ended).toMatchObject({ code: 0 });
});
