import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { InputError } from "@crosscheck/core/input-error";
import { StoppedJobError } from "@crosscheck/server/platform/threads/threads";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../testing/scratch-folder";
import { openThreadPool } from "./thread-pool";

async function pool() {
  const script = join(await scratchFolder(), "jobs.cjs");
  await writeFile(
    script,
    `const { worker, workerEmit } = require(${JSON.stringify(createRequire(import.meta.url).resolve("workerpool"))});
    worker({
      echo: (value) => value,
      spin() { workerEmit("begun"); for (;;); },
      wait() { workerEmit("begun"); return new Promise(() => {}); },
      exit: () => process.exit(1),
      refuse() { throw Object.assign(new Error("Too many"), { name: "InputError" }); },
    });`,
  );
  const opened = openThreadPool(script, 120);
  onTestFinished(opened.close);
  return opened;
}

it.each(["spin", "wait"])("stops jobs that %s at the time limit, and goes on", async (job) => {
  const { run } = await pool();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  let advanced: Promise<unknown> | undefined;
  const onProgress = () => {
    advanced = vi.advanceTimersByTimeAsync(121_000);
  };
  await expect(run(job, [], { onProgress })).rejects.toThrow("took over 120 seconds");
  // The pool sets a timer to end the thread, which the real clearTimeout could not clear.
  await advanced;
  vi.useRealTimers();
  expect(await run("echo", ["a\0\ud800"])).toBe("a\0\ud800");
});

it("frees the threads of cancelled jobs, whether they have begun or wait in line", async () => {
  const { run } = await pool();
  const abort = new AbortController();
  const hung = Array.from({ length: 6 }, () =>
    run("spin", [], { signal: abort.signal, onProgress: () => abort.abort() }).catch(() => "cancelled"),
  );
  expect(await Promise.all([...hung, run("echo", [1])])).toEqual([...Array(6).fill("cancelled"), 1]);
});

it("tells a dead thread from a refused input", async () => {
  const { run } = await pool();
  await expect(run("exit", [])).rejects.toBeInstanceOf(StoppedJobError);
  await expect(run("refuse", [])).rejects.toEqual(new InputError("Too many"));
});
