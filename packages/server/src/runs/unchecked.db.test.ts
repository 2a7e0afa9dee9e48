import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { getMetrics } from "../admin/metrics";
import { getBatchDetail } from "../batches/batch-detail";
import { getGrid } from "../batches/batch-grid";
import type { Batch } from "../batches/get-batch";
import { getHistory } from "../batches/history/get-history";
import { getTrial, startTrial } from "../judges/rubric-trials";
import { getInsights } from "../reviews/insights";
import { finishRun } from "../testing/finish-run";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { eventually } from "../testing/test-server";
import { setWebhook } from "../webhooks/webhook";
import type { RunSummary } from "./list-runs";
import { getOverview } from "./overview";
import { setBlindPercent } from "./review/sampling";

const open = "Every line must rhyme.";
const cases = [
  { id: "passed", task: "List 5 fruits.", output: listOf(5) },
  { id: "failed", task: "List 5 fruits.", output: listOf(4) },
  { id: "unchecked", task: `List 5 fruits. ${open}`, output: listOf(5) },
  // Without files, nobody can tell whether one was saved.
  { id: "inconclusive", task: "List 5 fruits and save them to fruits.md.", output: listOf(5) },
];
const oneOfEach = { passed: 1, failed: 1, unchecked: 1, inconclusive: 1 };

let server: StaffedServer;
let services: StaffedServer["services"];
let batch: Batch;
let unchecked: RunSummary;

beforeAll(async () => {
  server = await staffedServer({ judge: { reply: () => ({ text: gradesOf(9) }) } });
  services = server.services;
  await setBlindPercent(services, server.admin.actor, { percent: 100 });
  await setWebhook(services, server.admin.actor, { url: `${server.ollama.url}/hook` });
  await server.startWorker();
  await server.call("POST", "suites", { name: "Four", cases });
  batch = await server.batchEnded(await server.call("POST", "batches", { suite: "Four" }));
  [unchecked] = (await server.call("GET", "runs?case=unchecked")).items;
});
afterAll(async () => {
  await server.stopWorkers();
  await server.close();
});

const caseIds = async (path) => (await server.call("GET", path)).items.map(({ caseId }) => caseId);

it("gives the cause in lists, and the demands with the run", async () => {
  expect(unchecked).toMatchObject({ verdict: "inconclusive", cause: "unchecked" });
  const run = await server.call("GET", `runs/${unchecked.id}`);
  expect(run.demands.map(({ checkedBy }) => checkedBy)).toEqual(["code", null]);
  const { items } = await server.call("GET", `batches/${batch.id}/results`);
  expect(items.map(({ cause }) => cause)).toEqual([null, "item-count", "unchecked", "file"]);
});

it.each(Object.keys(oneOfEach))("filters the %s runs apart", async (result) => {
  expect(await caseIds(`runs?verdict=${result}`)).toEqual([result]);
  expect(await caseIds(`batches/${batch.id}/results?verdict=${result}`)).toEqual([result]);
  const grid = await getGrid(services, batch.id, { show: result });
  expect(grid.cases.map(({ caseId }) => caseId)).toEqual([result]);
});

it("finds unchecked runs by their verdict and cause too", async () => {
  expect(await caseIds("runs?cause=unchecked")).toEqual(["unchecked"]);
  expect(await caseIds("runs?verdict=inconclusive&cause=unchecked")).toEqual(["unchecked"]);
});

it("counts them apart, and among the runs of a pass rate", async () => {
  expect(batch).toMatchObject({
    counts: oneOfEach,
    passRate: { value: 0.25 },
    producers: [{ counts: oneOfEach }],
  });
  const overview = await getOverview(services, 7);
  expect(overview.verdicts).toEqual(oneOfEach);
  for (const { causes } of [overview, await getBatchDetail(services, batch.id)])
    expect(causes.map(({ cause }) => cause).sort()).toEqual(["file", "item-count"]);
  const history = await getHistory(services, {});
  expect(history.points[0].series[0].final.counts).toMatchObject(oneOfEach);
  expect(history.cases.find(({ caseId }) => caseId === "unchecked").cells).toMatchObject([
    { unchecked: 1, inconclusive: 0 },
  ]);
  const metrics = await (await getMetrics(services)).text();
  for (const state of Object.keys(oneOfEach))
    expect(metrics).toContain(`crosscheck_runs{state="${state}"} 1\n`);
});

it("leaves the runs that a budget stopped out of every pass rate", async () => {
  const setCause = (cause) =>
    services.database.prisma.run.updateMany({ where: { caseId: "inconclusive" }, data: { cause } });
  await setCause("budget");
  onTestFinished(() => setCause("file").then(() => {}));
  const { verdicts, stoppedByBudget, firstDrafts } = await getOverview(services, 7);
  expect([verdicts.inconclusive, stoppedByBudget, firstDrafts]).toEqual([1, 1, 3]);
  expect((await server.call("GET", "pass-rates?reveal=true")).results).toMatchObject({
    runs: 3,
    inconclusive: 0,
  });
});

it("queues no review, even when every pass is drawn, and no webhook", async () => {
  const { prisma, pool } = services.database;
  const items = await prisma.reviewItem.findMany();
  expect(items.map(({ cause }) => cause).sort()).toEqual(["file", "item-count", null]);
  const { rows } = await pool.query(
    "SELECT r.\"caseId\" FROM pgboss.job j JOIN run r ON r.id = (j.data->>'runId')::uuid WHERE j.name = 'webhooks' ORDER BY 1",
  );
  expect(rows.map(({ caseId }) => caseId)).toEqual(["failed", "inconclusive"]);
});

it("lets a person review one", async () => {
  const review = await server.call("POST", `runs/${unchecked.id}/reviews`, { outcome: "bad" });
  expect(review).toMatchObject({ code: 201, overturns: false });
  expect((await getInsights(services, 7, null)).unchecked).toEqual({ runs: 1, reviewed: 1, bad: 1 });
});

it("neither resumes nor retries one", async () => {
  expect((await server.call("POST", `runs/${unchecked.id}/resume`, {})).code).toBe(409);
  expect((await server.call("POST", `batches/${batch.id}/resume`)).code).toBe(409);
  await server.batchEnded(await server.call("POST", `batches/${batch.id}/retry`));
  const { items } = await server.call("GET", `runs?batch=${batch.id}`);
  expect(items.filter(({ attempt }) => attempt > 1).map(({ caseId }) => caseId)).toEqual(["inconclusive"]);
  const alone = await server.batchEnded(await server.call("POST", "batches", { cases: [cases[2]] }));
  expect((await server.call("POST", `batches/${alone.id}/retry`)).code).toBe(409);
});

it("keeps one unchecked when it is verified again, until its suite waives the demand", async () => {
  const again = async (request) =>
    server.batchEnded(await server.call("POST", "batches", { source: batch.id, ...request }));
  const keyword = { verifier: "keywords", enabled: false };
  for (const request of [{}, { suite: "Four" }, { checks: [keyword] }])
    expect((await again(request)).counts.unchecked).toBe(1);

  const saved = await server.call("POST", "suites", { name: "Four", waive: [open], cases });
  expect(saved.version).toBe(2);
  const waived = await again({ suite: "Four" });
  expect(waived.counts).toMatchObject({ passed: 2, unchecked: 0 });
  expect(await server.call("GET", `batches/${waived.id}/comparison?baseline=${batch.id}`)).toMatchObject({
    unchecked: { baseline: 1, candidate: 0 },
    cases: { fixed: 0 },
  });
});

it("takes waivers and `readDemands` from runs and suites, and no demand from a variable", async () => {
  const [, , { id: _, ...asked }] = cases;
  const finish = (more) => finishRun(services, server.admin.actor, { ...asked, ...more });
  expect((await finish({ waive: [open] })).verdict).toBe("passed");
  expect(await finish({ readDemands: false })).toMatchObject({ cause: "unchecked", demands: [] });
  expect((await server.call("POST", "runs", { ...asked, waive: ["absent"] })).code).toBe(422);

  const suite = {
    name: "Tickets",
    template: "List 5 fruits for this ticket:\n{{ticket}}",
    cases: [{ variables: { ticket: `Give me 3 options. ${open}` }, output: listOf(5) }],
  };
  const passes = async (settings) => {
    await server.call("POST", "suites", { ...suite, ...settings });
    return (await server.batchEnded(await server.call("POST", "batches", { suite: suite.name }))).counts
      .passed;
  };
  expect([await passes({}), await passes({ readDemands: false })]).toEqual([1, 0]);
  const latest = await services.database.prisma.suiteVersion.findFirst({ orderBy: { createdAt: "desc" } });
  expect(latest.summary).toBe("Changed the reading of demands");
});

it("tries a rubric on unchecked work too", async () => {
  const trial = await startTrial(services, server.admin.actor, {
    rubric: shippedRubrics.general,
    judge: "ollama/judge",
    runs: 1,
  });
  const { rows } = await eventually(() =>
    getTrial(services, trial.id).then((now) => now.pending === 0 && now),
  );
  expect(rows).toMatchObject([{ before: { cause: "unchecked" }, score: 9 }]);
});
