import type { Batch } from "@crosscheck/server/batches/get-batch";
import { eventually } from "@crosscheck/server/testing/test-server";
import { expect, it } from "vitest";
import { batchOf } from "../bench/rig/workload";
import { startOrdeal } from "./ordeal";

const size = 5000;

it("goes on queueing a batch after SIGTERM and kill -9, and makes no second one for its key", async () => {
  const { site } = await startOrdeal({ mode: "embedded" });
  const send = () => site.send("/api/v1/batches", batchOf(size), { headers: { "idempotency-key": "one" } });
  const batches = async () => (await site.json<{ items: Batch[] }>("/api/v1/batches")).items;
  const lacksUnder = (runs: number) =>
    eventually(async () => (await batches()).find(({ missing }) => missing < runs));

  let server = await site.start("serve");
  const lost = send().catch(() => null);
  await lacksUnder(size);
  await server.stop("SIGKILL");
  await lost;
  const stored = () => site.withDatabase(({ prisma }) => prisma.run.count());
  const first = await stored();
  expect(first).toBeLessThan(size);

  server = await site.start("serve");
  await lacksUnder(size - first);
  expect(await server.stop("SIGTERM")).toMatchObject({ code: 0, stderr: "" });

  await site.start("serve");
  const again = (await (await send()).json()) as Batch;
  expect(await batches()).toMatchObject([{ id: again.id, size, missing: 0, counts: { cancelled: 0 } }]);
  expect(await stored()).toBe(size);
});
