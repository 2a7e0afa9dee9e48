import { eventually } from "@crosscheck/server/testing/test-server";
import { describe, expect, it } from "vitest";
import { modes } from "../bench/rig/site";
import { lasting } from "./lasting";
import { watchBatch } from "./open-page";
import { startOrdeal } from "./ordeal";
import { mountSmallDisk } from "./small-disk";
import { faults } from "./witness";

const concurrency = ["--concurrency", "8"];

it("carries on, in the same processes, when PostgreSQL restarts, crashes and stays away", async () => {
  const { site, startBatch, submitRun, requests, settle } = await startOrdeal({ mode: "postgres" });
  const running = [await site.start("serve", ...concurrency), await site.start("worker", ...concurrency)];
  // A limit makes the processes share their places through the database.
  await site.send(
    "/api/internal/endpoints/ollama",
    { concurrency: 8 },
    { method: "PUT", headers: await site.signIn() },
  );
  const showsEnd = await watchBatch(site, await startBatch(900));
  for (const [how, away] of [
    ["fast", 0],
    ["immediate", 2000],
    ["immediate", 20_000],
  ]) {
    await requests(100);
    site.postgres.halt(how);
    submitRun();
    expect((await fetch(`${site.url}/api/health`)).status).toBe(503);
    await lasting(away);
    site.postgres.start();
  }
  expect((await settle()).counts.passed).toBe(900);
  await showsEnd(900);
  for (const command of running) expect((await command.stop()).code).toBe(0);
});

it("keeps its calls in flight while a long backup has the embedded database to itself", async () => {
  const { site, witness, startBatch, requests, heartbeat, settle } = await startOrdeal({ mode: "embedded" });
  await site.start("serve", ...concurrency);
  let answer = () => {};
  witness.held = new Promise((resolve) => (answer = resolve));
  await Promise.all([requests(1), startBatch(8)]);
  await site.withDatabase(({ prisma }) => prisma.$transaction(() => lasting(32_000)));
  await heartbeat();
  answer();
  expect(await settle()).toMatchObject({ counts: { passed: 8 }, usage: { calls: 16, unknownCalls: 0 } });
});

describe.each(modes)("on %s", (mode) => {
  it("books every try at a provider that hangs, drops streams and answers 429 and 500", async () => {
    const { site, witness, startBatch, settle } = await startOrdeal({
      mode,
      env: { CROSSCHECK_SILENCE_SECONDS: "2" },
    });
    witness.faultShare = 0.3;
    await site.start("serve", "--concurrency", "16");
    await startBatch(200);
    const { counts, usage } = await settle();
    const faulted = witness.seen.flatMap(({ fault }) => fault ?? []);
    expect(new Set(faulted)).toEqual(new Set(Object.keys(faults)));
    expect(usage).toMatchObject({ calls: witness.seen.length, unknownCalls: faulted.length });
    // A provider's fault is never the work's.
    expect(counts.passed + counts.inconclusive).toBe(200);
    expect(counts.passed).toBeGreaterThan(170);
  });

  it("waits out 25 seconds of 429 with no Retry-After", async () => {
    const { site, witness, startBatch, requests, settle } = await startOrdeal({ mode });
    await site.start("serve", ...concurrency);
    await startBatch(400);
    await requests(50);
    witness.busy = true;
    await lasting(25_000);
    witness.busy = false;
    expect((await settle()).counts.passed).toBe(400);
    expect(witness.seen.filter(({ fault }) => fault).length).toBeLessThan(50);
  });

  it("stops buying replies while the disk is full, and goes on by itself when there is room", async () => {
    const disk = mountSmallDisk();
    const { site, witness, startBatch, submitRun, requests, settle } = await startOrdeal({
      mode,
      parent: disk.folder,
    });
    const server = await site.start("serve", ...concurrency);
    await startBatch(400);
    await requests(100);
    let logged = "";
    server.child.stderr.on("data", (text) => (logged += text));
    disk.fill();
    await eventually(() => logged.includes("No space left"));
    submitRun();
    // Only an embedded database's disk can be looked at. PostgreSQL may still have room in its files, or have ended.
    if (mode === "embedded") {
      const health = await fetch(`${site.url}/api/health`);
      expect([health.status, await health.text()]).toEqual([503, expect.stringMatching(/disk is full/)]);
    }
    const before = witness.seen.length;
    await lasting(20_000);
    expect(before).toBeLessThan(800);
    expect(witness.seen.length - before).toBeLessThan(50);
    disk.free();
    // PostgreSQL ends when it cannot write its log, and its supervisor starts it again.
    site.postgres?.start();
    await eventually(async () => (await fetch(`${site.url}/api/health`)).ok);
    expect((await settle()).counts.passed).toBe(400);
    expect(await server.stop()).toMatchObject({ code: 0, stderr: expect.stringMatching(/No space left/) });
  });
});
