import { silentSeconds } from "@crosscheck/server/ledger/budgets";
import { eventually } from "@crosscheck/server/testing/test-server";
import { describe, expect, it } from "vitest";
import { modes } from "../bench/rig/site";
import { lasting } from "./lasting";
import { watchBatch } from "./open-page";
import { startOrdeal } from "./ordeal";
import { seeded } from "./seeded";

const concurrency = ["--concurrency", "8"];

describe.each(modes)("on %s", (mode) => {
  it("finishes a batch whose server and worker are killed at 20 random moments", async () => {
    const { site, witness, startBatch, submitRun, requests, settle } = await startOrdeal({ mode });
    const random = seeded(3);
    const names = mode === "postgres" ? ["serve", "worker"] : ["serve"];
    const running = await Promise.all(names.map((name) => site.start(name, ...concurrency)));
    const showsEnd = await watchBatch(site, await startBatch(3000));
    for (let kill = 0; kill < 20; kill++) {
      const victim = Math.floor(random() * names.length);
      submitRun();
      // Every fifth kill may come while the process is still starting.
      await (kill % 5 === 4 ? lasting(random() * 3000) : requests(1 + random() * 60));
      await running[victim].stop("SIGKILL");
      running[victim] = site.launch(names[victim], ...concurrency);
      if (kill % 5 === 3 || mode === "embedded") continue;
      // The other process would otherwise end the batch before the kills are over.
      witness.held = running[victim].printed(/is ready/).then(() => {});
      await witness.held;
    }
    const { counts, usage } = await settle();
    expect(counts.passed).toBe(3000);
    expect(usage.unknownCalls).toBeGreaterThan(0);
    await showsEnd(3000);
  });

  it("books every call once when a process is frozen past its lease and wakes", async () => {
    const { site, witness, startBatch, requests, heartbeat, settle } = await startOrdeal({ mode });
    const server = await site.start("serve", ...concurrency, ...(mode === "postgres" ? ["--no-worker"] : []));
    const frozen = mode === "postgres" ? await site.start("worker", ...concurrency) : server;
    const id = await startBatch(300);
    await requests(100);
    frozen.child.kill("SIGSTOP");
    if (mode === "postgres") {
      // The worst moment is inside a transaction, with locks that every other worker needs.
      await site.withDatabase(async ({ pool }) => {
        const holding =
          "SELECT FROM pg_stat_activity WHERE state = 'idle in transaction' AND backend_xid IS NOT NULL";
        while ((await lasting(20).then(() => pool.query(holding))).rowCount === 0) {
          frozen.child.kill("SIGCONT");
          await lasting(3);
          frozen.child.kill("SIGSTOP");
        }
      });
      // Another worker takes over what the frozen one holds, and ends the batch.
      await site.start("worker", ...concurrency);
      await eventually(async () => (await site.json(`/api/v1/batches/${id}`)).status === "finished");
    } else await lasting((silentSeconds + 5) * 1000);
    const asleep = witness.seen.length;
    frozen.child.kill("SIGCONT");
    await heartbeat();
    expect((await settle()).counts.passed).toBe(300);
    // Having lost its runs, it may send only the requests whose rows it had committed.
    if (mode === "postgres") expect(witness.seen.length - asleep).toBeLessThanOrEqual(8);
    expect((await frozen.stop()).code).toBe(0);
  });

  it("lets calls in flight end on SIGTERM, starts no more, and loses none", async () => {
    const { site, witness, startBatch, requests, settle } = await startOrdeal({ mode });
    const server = await site.start("serve", ...concurrency);
    await startBatch(100);
    await requests(50);
    let answer = () => {};
    witness.held = new Promise((resolve) => (answer = resolve));
    await eventually(() => witness.waiting === 8);
    const before = witness.seen.length;
    const stopped = server.stop("SIGTERM");
    // The port closes as the worker is told to stop.
    await eventually(() =>
      fetch(`${site.url}/api/health`).then(
        () => false,
        () => true,
      ),
    );
    answer();
    expect(await stopped).toMatchObject({ code: 0, stderr: "" });
    expect(witness.seen).toHaveLength(before);
    await site.start("serve", ...concurrency);
    expect(await settle()).toMatchObject({ counts: { passed: 100 }, usage: { calls: 200, unknownCalls: 0 } });
  });
});
