import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { unknownUsage } from "@crosscheck/core/models/model";
import { listOf } from "@crosscheck/core/testing/scripted-model";
import { restoreBackup } from "@crosscheck/db/backup/restore-backup";
import { writeBackup } from "@crosscheck/db/backup/write-backup";
import { withRawDatabase } from "@crosscheck/db/database";
import { migrationsDir, testStorage } from "@crosscheck/db/testing/test-database";
import { startLocalServer } from "@crosscheck/providers/testing/local-server";
import Papa from "papaparse";
import { v7 as uuid } from "uuid";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { findCommonTags } from "../ledger/common-tags";
import { bookLiveCalls } from "../ledger/live-calls";
import { setProjectBudget } from "../ledger/project-budgets";
import { reconcile } from "../ledger/reconcile";
import { rollups } from "../ledger/rollups";
import { checkLive } from "../live/check-live";
import { storeLiveRuns } from "../live/store-live-runs";
import { saveProject } from "../team/projects";
import { finishRun } from "../testing/finish-run";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { deliver } from "../webhooks/deliver";
import { setWebhook, setWebhookEvents } from "../webhooks/webhook";
import { raiseAlerts } from "./alerts";
import { liveReportSchema } from "./live-report-schema";

let server: StaffedServer;
let project: string;

beforeAll(async () => {
  server = await staffedServer({ writer: { replies: [] } });
});
beforeEach(async ({ task }) => {
  project = (await saveProject(server.services, server.admin.actor, null, { name: task.id })).id;
});
afterEach(async () => {
  const { wrongRows } = await reconcile(server.services.database.prisma);
  expect([...Object.entries(wrongRows).filter(([, count]) => count > 0), ...server.errors]).toEqual([]);
});
afterAll(() => server.close());

const hour = 3_600_000;
const get = (path) => server.call("GET", `${path}${path.includes("?") ? "&" : "?"}project=${project}`);
const live = async (query = "") => liveReportSchema.parse(await get(`live?${query}`));
const exchanges = {
  passed: ["List 5 fruits.", listOf(5)],
  failed: ["List 5 fruits.", listOf(4)],
  unchecked: ["Hello.", "Hi."],
};

/** Books live calls of 100 and 20 tokens. One with a `result` gets a run that ends so. */
async function traffic(calls) {
  const { services, admin } = server;
  const owner = { projectId: project, personId: admin.actor.id };
  const now = Date.now();
  const booked = calls.map(({ at = now, ms = 100, usd = "0.01", tags, model = "lab/a" }) => ({
    ...{ ...owner, role: "producer", stage: "produce", model, tags, startedAt: new Date(at) },
    price: usd && { inputPerMillion: "1", outputPerMillion: "1" },
    end: {
      ...{ status: "completed", rawUsage: null, costUsd: usd, durationMs: ms, error: null },
      usage: { ...unknownUsage, inputTokens: 100, outputTokens: 20 },
    },
  }));
  const bookings = await bookLiveCalls(services.database, booked);
  const runs = [];
  for (const [index, { result }] of calls.entries()) {
    if (!result) continue;
    const [{ model, tags, end, startedAt }, [content, answer]] = [booked[index], exchanges[result]];
    runs.push(
      await checkLive(services, {
        ...{ ...owner, runId: uuid({ msecs: startedAt.getTime() }), model, tags, answer, stop: "finished" },
        ...{ messages: [{ role: "user", content }], call: { id: bookings[index].id, price: null, end } },
      }),
    );
  }
  if (runs.length > 0) await storeLiveRuns(services, runs);
  return runs.map(({ runId }) => runId);
}

const times = (count, call) => Array.from({ length: count }, () => call);

it("gives the same figures under a tag before and after it has become common", async () => {
  const search = { feature: "search", customer: "=1+1, Inc" };
  await traffic([
    { tags: search, result: "failed", ms: 300 },
    { tags: search, result: "passed", ms: 100, at: Date.now() - 3 * hour },
    { tags: { feature: "search" }, result: "unchecked", ms: 200, usd: null, model: "lab/b" },
    { tags: { feature: "chat", customer: "b" }, result: "passed", usd: "0.5" },
    {},
  ]);
  const to = new Date().toISOString();
  const paths = [
    `live?to=${to}&tag=feature=search&groupBy=customer`,
    `live?to=${to}&groupBy=feature`,
    `costs?to=${to.slice(0, 10)}&tag=feature=search&groupBy=customer`,
    "calls?tag=feature=search&tag=customer==1%2B1%252C Inc",
    "runs?tag=feature=search",
    `calls?tag=feature=search&person=${server.admin.actor.id}`,
  ];
  const before = await Promise.all(paths.map(get));
  expect(before).toMatchObject([
    {
      usage: { calls: 3, costUsd: "0.02", uncostedCalls: 1 },
      latency: { calls: 3, medianMs: 200, p95Ms: 300 },
      results: { runs: 3, failed: 1, unchecked: 1, failedShare: 1 / 3 },
      failures: [{ cause: "item-count", runs: 1 }],
      by: { model: [{ id: "lab/a", results: { runs: 2 } }, { usage: { costUsd: null } }] },
      byTag: { groups: [{ value: "=1+1, Inc", results: { passed: 1, failed: 1 } }] },
    },
    {
      byTag: {
        groups: [
          { value: "chat", results: { runs: 1 } },
          { value: "search", usage: { calls: 3 }, results: { runs: 3 } },
        ],
        rest: { calls: 1, costUsd: "0.01" },
      },
    },
    {
      usage: { calls: 3 },
      by: { person: [{ usage: { calls: 3 } }] },
      byTag: { rest: { calls: 1, costUsd: null } },
    },
    { items: [{ tags: search }, { tags: search }], usage: { calls: 2 } },
    { items: { length: 3 } },
    { usage: { calls: 3 } },
  ]);
  expect(before[0].series.flatMap(({ latency }) => latency?.calls ?? [])).toEqual([1, 2]);
  expect(before[0].series[0]).toMatchObject({ usage: { costUsd: null }, results: { failedShare: null } });
  expect(before[2].series.reduce((sum, { usage }) => sum + usage.calls, 0)).toBe(3);

  const { database } = server.services;
  await Promise.all([findCommonTags(database, 2), findCommonTags(database, 2)]);
  await findCommonTags(database, 2);
  expect(await database.prisma.commonTag.count()).toBe(2);
  expect(await Promise.all(paths.map(get))).toEqual(before);
  await traffic([{ tags: search, result: "failed" }]);
  expect(await live("tag=feature=search")).toMatchObject({ usage: { calls: 4 }, results: { failed: 2 } });
  expect((await get("tags")).items).toContainEqual({ name: "feature", values: ["chat", "search"] });

  const csv = async (query) => {
    const response = await server.send(
      server.admin,
      "GET",
      `/api/v1/calls/export?project=${project}&${query}`,
    );
    return Papa.parse((await response.text()).trim(), { header: true }).data;
  };
  expect(await csv("groupBy=customer")).toMatchObject([
    { value: "b", costUsd: "0.5" },
    { value: "'=1+1, Inc", calls: "3" },
  ]);
  expect(await csv("tag=feature=chat")).toMatchObject([{ tags: "feature=chat,customer=b" }]);
  expect(await get("costs?tag=feature")).toMatchObject({
    code: 422,
    detail: expect.stringMatching(/no value/),
  });
});

it("carries the sums through a backup", async () => {
  const [{ pool }, stream] = [server.services.database, new PassThrough()];
  const [bytes] = await Promise.all([buffer(stream), writeBackup(pool, stream)]);
  const folder = await mkdtemp(join(tmpdir(), "crosscheck-test-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const tables = ["common_tag", ...rollups.map(({ table }) => table)];
  const rowsIn = async (from) =>
    (
      await from.query(
        `${tables.map((table) => `SELECT t::text FROM ${table} t`).join(" UNION ALL ")} ORDER BY 1`,
      )
    ).rows;
  await withRawDatabase(
    { ...(await testStorage(folder)), migrationsDir, onError: console.error },
    async (copy) => {
      await restoreBackup(copy, Readable.from([bytes]), migrationsDir);
      expect(await rowsIn(copy)).toEqual(await rowsIn(pool));
    },
  );
});

it("counts a live run once when it is sent back", async () => {
  const [id] = await traffic([{ result: "failed", model: "ollama/writer" }]);
  const review = await server.call("POST", `runs/${id}/reviews`, {
    outcome: "bad",
    sendBack: true,
    note: "Five.",
  });
  expect([review.code, (await live()).results.runs]).toEqual([201, 0]);
  await server.call("POST", `runs/${id}/cancel`);
});

it("tags the runs of a batch and their calls, and gives pass rates by tag", async () => {
  await server.startWorker();
  onTestFinished(() => server.stopWorkers());
  const caseOf = (count, feature) => ({
    ...{
      task: "List 5 slow SQL queries.",
      output: listOf(count),
      usage: { inputTokens: 7, outputTokens: 1 },
    },
    tags: feature && { feature, prompt: "old" },
  });
  const cases = [caseOf(5, "a"), caseOf(4, "a"), caseOf(5, "b"), caseOf(4)];
  await server.batchEnded(await server.call("POST", "batches", { cases, project, tags: { prompt: 2 } }));
  expect(await get("pass-rates?groupBy=feature&tag=prompt=2&limit=1")).toMatchObject({
    results: { runs: 4, passRate: 0.5 },
    byTag: { values: 2, groups: [{ value: "a", results: { passed: 1, failed: 1 } }], rest: { runs: 2 } },
  });
  expect((await get("costs?tag=feature=a")).usage).toMatchObject({ calls: 2, inputTokens: 14 });
  expect((await live()).usage.calls).toBe(0);

  const run = await finishRun(server.services, server.admin.actor, { ...caseOf(5, "c"), project });
  expect(run.tags).toEqual({ feature: "c", prompt: "old" });
  await server.services.database.prisma.run.update({
    where: { id: run.id },
    data: { scale: "general@1 by lab/a + lab/b + lab/c" },
  });
  const found = async (query) => (await get(`runs?${query}`)).items.length;
  const queries = ["q=sql slow", 'q="sql slow"', 'q="slow sql" gave', `q=${run.id}`, "model=lab/b"];
  expect(await Promise.all(queries.map(found))).toEqual([5, 0, 2, 1, 1]);
});

it("tells the webhook once of each rise in failures and of each threshold of a budget", async () => {
  const { services, admin } = server;
  const received = [];
  const receiver = await startLocalServer((_, body, response) => {
    received.push(JSON.parse(body.toString()));
    response.end();
  });
  onTestFinished(receiver.close);
  await setWebhook(services, admin.actor, { url: "http://127.0.0.1/replaced" });
  const events = { runs: false, failureRise: { points: 10, leastRuns: 8 }, budgetPercents: [80, 50] };
  await setWebhookEvents(services, admin.actor, events);
  await setWebhook(services, admin.actor, { url: receiver.url });
  const told = async (now) => {
    await Promise.all([raiseAlerts(services, now), raiseAlerts(services, now)]);
    const jobs = await services.queues.webhooks.take(10);
    for (const job of jobs) await deliver(services, job);
    await services.queues.webhooks.finish(jobs);
    return received.splice(0);
  };
  const start = Date.UTC(2026, 0, 10);
  const inHour = async (hours, count, result) => {
    await traffic(times(count, { result, at: start + hours * hour }));
    return told(start + hours * hour);
  };
  expect(await inHour(0, 20, "passed")).toEqual([]);
  expect(await inHour(2, 7, "failed")).toEqual([]);
  expect(await inHour(2, 1, "failed")).toMatchObject([
    { type: "failures.rose", failures: { runs: 8, failed: 8, baseline: { runs: 20, failed: 0 } } },
  ]);
  expect(await inHour(4, 8, "failed")).toEqual([]);
  expect(await inHour(6, 12, "passed")).toEqual([]);
  expect(await inHour(8, 12, "failed")).toMatchObject([{ type: "failures.rose" }]);

  await setProjectBudget(services, admin.actor, project, { budget: { usd: "1" } });
  const afterSpending = async (usd) => {
    await traffic([{ usd }]);
    return (await told()).map(({ budget }) => budget.percent);
  };
  for (const [usd, percents] of [
    ["0.49", []],
    ["0.01", [50]],
    ["0.01", []],
    ["0.6", [80]],
  ])
    expect(await afterSpending(usd)).toEqual(percents);
});

it("reads the latency of many calls from the histogram, within a few percent", async () => {
  await traffic(Array.from({ length: 3001 }, (_, index) => ({ ms: Math.round(200 * 1.001 ** index) })));
  const { latency, latencyIsExact } = await live();
  expect([latencyIsExact, latency.calls]).toEqual([false, 3001]);
  expect(latency.medianMs / (200 * 1.001 ** 1500)).toBeCloseTo(1, 1);
  expect(latency.p95Ms / (200 * 1.001 ** 2850)).toBeCloseTo(1, 1);
});

it("loses no sum to a tag that becomes common while several writers use it", async () => {
  const { database } = server.services;
  const [rounds, writers] = [3, 3];
  for (let round = 0; round < rounds; round++) {
    const calls = [
      { tags: { race: `r${round}` }, result: "failed" },
      { tags: { race: `r${round}`, side: "a" } },
    ];
    let [written, isCommon] = [0, false];
    const write = async () => {
      for (; !isCommon; written++) await traffic(calls);
    };
    const promote = async () => {
      while (!(await database.prisma.commonTag.count({ where: { tag: `race=r${round}` } })))
        await findCommonTags(database, 2);
      isCommon = true;
    };
    await Promise.all([...Array.from({ length: writers }, write), promote(), promote()]);
    expect((await get(`costs?tag=race=r${round}`)).usage.calls).toBe(2 * written);
    expect((await live(`tag=race=r${round}`)).results.failed).toBe(written);
  }
});
