import { unusedUrl } from "@crosscheck/providers/testing/local-server";
import { getBatchDetail } from "@crosscheck/server/batches/batch-detail";
import { changeCalls } from "@crosscheck/server/ledger/change-calls";
import { getCostReport } from "@crosscheck/server/ledger/cost-report";
import { createRun } from "@crosscheck/server/runs/create-run";
import { findRunIds } from "@crosscheck/server/runs/find-run-ids";
import { listRuns } from "@crosscheck/server/runs/list-runs";
import { finishRun } from "@crosscheck/server/testing/finish-run";
import { type TestServer, type TestUser, testServer } from "@crosscheck/server/testing/test-server";
import { Worker } from "@crosscheck/server/worker/worker";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { countRows } from "./count-rows";
import { fillHistory } from "./fill-history";

// The causes of slowness, counted and not timed.

let server: TestServer;
let admin: TestUser;

beforeAll(async () => {
  server = await testServer(await unusedUrl());
  admin = await server.addUser("admin");
  await fillHistory(server.services.database, 2500);
});
afterAll(() => server.services.close());

/** What `read` gave, and how many rows of the table the database went through for it. */
function reading(table, read) {
  const { database } = server.services;
  return database.prisma.$transaction(async (tx) => {
    // The counts are one transaction's, so what would begin another joins this one.
    const prisma = new Proxy(tx, {
      get: (_, key) => (key === "$transaction" ? (all) => Promise.all(all) : tx[key]),
    });
    const soFar = async () =>
      (
        await prisma.$queryRaw`SELECT (seq_tup_read + idx_tup_fetch)::int AS n FROM pg_stat_xact_user_tables WHERE relname = ${table}`
      )[0].n;
    const before = await soFar();
    const result = await read({ ...server.services, database: { ...database, prisma } });
    return { result, rows: (await soFar()) - before };
  });
}

async function startWorker() {
  const worker = new Worker(server.services, 4);
  await worker.start();
  onTestFinished(() => worker.stop());
}

it("reports costs that equal the ledger without reading it", async () => {
  const from = new Date(Date.now() - 100 * 86_400_000).toISOString().slice(0, 10);
  const { result, rows } = await reading("call", (services) => getCostReport(services, { from }));
  const { _sum } = await server.services.database.prisma.call.aggregate({
    _sum: { outputTokens: true, costUsd: true },
  });
  expect(result.usage).toMatchObject({
    calls: 25_000,
    outputTokens: _sum.outputTokens,
    costUsd: _sum.costUsd.toFixed(),
  });
  expect(rows).toBeLessThan(100);
});

it("reads no more runs for a deep page than for the first", async () => {
  const deep = await server.services.database.prisma.run.findFirst({ orderBy: { id: "asc" }, skip: 100 });
  for (const cursor of [undefined, deep.id]) {
    const { result, rows } = await reading("run", (services) => listRuns(services, { cursor, limit: 10 }));
    expect(result.items).toHaveLength(10);
    expect(rows).toBeLessThan(150);
  }
});

/** Searches as if the 2,500 runs were many more. */
const search = ({ database }, query) =>
  findRunIds(database.prisma, query, 20, undefined, { recent: 10, indexed: 80, walked: 200 });

it.each([{ q: "zq" }, { q: "€" }, { q: "水果" }, { q: "c++" }, { q: "quinces" }, { model: "ollama/unused" }])(
  "learns from an index that no run has %o",
  async (query) => {
    const { result, rows } = await reading("run", (services) => search(services, query));
    expect(result).toEqual([]);
    expect(rows).toBeLessThan(50);
  },
);

it("finds the newest matches, whether they are few or many, recent or old", async () => {
  const runs = await server.services.database.prisma.run.findMany({ orderBy: { id: "desc" } });
  for (const q of [
    "e",
    "S7",
    "7.",
    "s1 E-1",
    "-",
    '"p S2" usual',
    "library engine",
    "harbour",
    "1. shop",
    "",
  ])
    for (const model of [undefined, "ollama/qwen3:8b", "openai/gpt-4.1"]) {
      const words = q.startsWith('"') ? ["p s2", "usual"] : q.toLowerCase().split(" ");
      const wanted = runs.filter(
        ({ task, caseId, reason, producer, judge }) =>
          words.every((word) => `${task}\n${caseId}\n${reason}`.toLowerCase().includes(word)) &&
          [undefined, producer, judge].includes(model),
      );
      expect(await search(server.services, { q, model }), `${q} of ${model}`).toEqual(
        wanted.slice(0, 20).map(({ id }) => id),
      );
    }
});

it("sums a finished batch's calls by column once, and again when one has changed", async () => {
  const { prisma } = server.services.database;
  const call = await prisma.call.findFirst({ where: { pricing: "unpriced" } });
  const uncosted = async () => {
    const { result, rows } = await reading("call", (services) => getBatchDetail(services, call.batchId));
    return { calls: result.producers.reduce((sum, { usage }) => sum + usage.uncostedCalls, 0), rows };
  };
  const { calls } = await uncosted();
  expect(await uncosted()).toEqual({ calls, rows: 0 });
  await changeCalls(prisma, [{ id: call.id, pricing: "paid", costUsd: "0.5" }]);
  expect((await uncosted()).calls).toBe(calls - 1);
});

it("finds words in old runs and in unfinished ones, page by page", async () => {
  const { id } = await createRun(server.services, admin.actor, {
    task: "Is SHOP s7 open?",
    output: "Yes.",
  });
  const first = await listRuns(server.services, { q: "Shop S7", limit: 90 });
  const second = await listRuns(server.services, { q: "Shop S7", limit: 90, cursor: first.nextCursor });
  const ids = [...first.items, ...second.items].map((run) => run.id);
  expect([ids[0], new Set(ids).size, second.nextCursor]).toEqual([id, 101, null]);
});

it("lists a run whose output is 1 MB in under 1 KB", async () => {
  await startWorker();
  const { id } = await finishRun(server.services, admin.actor, {
    task: "Describe tea. ".repeat(1000),
    output: "Tea is good. ".repeat(80_000),
  });
  const text = await (await server.send(admin, "GET", "/api/v1/runs?limit=1")).text();
  expect(text).toContain(id);
  expect(text.length).toBeLessThan(1000);
});

it("adds no rows and seldom asks the database while it is idle", async () => {
  const { database } = server.services;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  await startWorker();
  const rows = await countRows(database);
  const connect = vi.spyOn(database.pool, "connect");
  // Tenths of a second, for longer than a heartbeat. The database answers in between.
  const ticks = 55;
  for (let tick = 0; tick < ticks; tick++) {
    await vi.advanceTimersByTimeAsync(100);
    await database.pool.query("SELECT 1");
  }
  const asked = connect.mock.calls.length - ticks;
  expect(asked).toBeGreaterThan(0);
  expect(asked).toBeLessThan(ticks);
  expect(await countRows(database)).toBeLessThanOrEqual(rows);
});
