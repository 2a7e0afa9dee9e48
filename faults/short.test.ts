import { expect, it } from "vitest";
import { modes } from "../bench/rig/site";
import { startOrdeal } from "./ordeal";
import { seeded } from "./seeded";
import { startPgBouncer } from "./start-pgbouncer";

it.each(modes)("comes through kills and a failing provider, on %s", async (mode) => {
  const { site, witness, startBatch, submitRun, requests, settle } = await startOrdeal({
    mode,
    env: { CROSSCHECK_SILENCE_SECONDS: "3" },
  });
  const random = seeded(2);
  witness.faultShare = 0.05;
  let server = await site.start("serve", "--concurrency", "8");
  await startBatch(150);
  for (let kill = 0; kill < 2; kill++) {
    submitRun();
    await requests(10 + random() * 50);
    await server.stop("SIGKILL");
    server = await site.start("serve", "--concurrency", "8");
  }
  await requests(10);
  site.postgres?.halt("immediate");
  site.postgres?.start();
  const { counts, usage } = await settle();
  expect(counts).toMatchObject({ failed: 0, cancelled: 0 });
  expect(counts.passed).toBeGreaterThan(140);
  expect(usage.unknownCalls).toBeGreaterThan(witness.seen.filter(({ fault }) => fault).length / 2);
});

it("works through PgBouncer in session mode, with true times, and refuses its other modes", async () => {
  const { site, startBatch, settle } = await startOrdeal({ mode: "postgres" });
  for (const settings of [["pool_mode = transaction"], ["pool_mode = statement", "server_round_robin = 1"]]) {
    site.env.DATABASE_URL = await startPgBouncer(site.postgres, ...settings);
    expect(await site.launch("serve").ended).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: .*pooler in transaction.*pool_mode = session.*\n$/),
    });
  }
  site.env.DATABASE_URL = await startPgBouncer(site.postgres, "pool_mode = session");
  const server = await site.start("serve", "--concurrency", "8");
  // A limit makes the worker hold advisory locks.
  await site.send(
    "/api/internal/endpoints/ollama",
    { concurrency: 4 },
    { method: "PUT", headers: await site.signIn() },
  );
  const before = Date.now();
  const id = await startBatch(30);
  const after = Date.now();
  expect((await settle()).counts.passed).toBe(30);
  // The server's own zone is over 12 hours from UTC.
  const { createdAt } = await site.withDatabase(({ prisma }) => prisma.batch.findUnique({ where: { id } }));
  expect(createdAt.getTime()).toSatisfy((time) => before - 1 <= time && time <= after + 1);
  expect(await server.stop()).toMatchObject({ code: 0, stderr: "" });
});
