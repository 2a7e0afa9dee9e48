import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { gradesOf, listOf, proposalsOf } from "@crosscheck/core/testing/scripted-model";
import type { ScriptedReply } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { checkLedger } from "../admin/examine";
import { askReferee } from "../batches/ask-referee";
import { getTrial, startTrial } from "../judges/rubric-trials";
import { getItem } from "../reviews/get-item";
import { finishRun, whenFinished } from "../testing/finish-run";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { eventually } from "../testing/test-server";

const task = "Nenne 5 Städte";
const counts = { inputTokens: 10, outputTokens: 20 };
const right = { text: proposalsOf([{ check: "items", number: 5 }]), ...counts };
const [planner, good, short, judge] = ["planner", "good", "short", "judge"].map((name) => `ollama/${name}`);

let server: StaffedServer;
/** The planner's next replies. After them it is right. */
let script: ScriptedReply[] = [];

beforeAll(async () => {
  server = await staffedServer({
    planner: { reply: () => script.shift() ?? right },
    good: { reply: () => ({ text: listOf(5), ...counts }) },
    short: { reply: () => ({ text: listOf(4), ...counts }) },
    judge: { reply: () => ({ text: gradesOf(9), ...counts }) },
  });
});
beforeEach(() => {
  script = [];
  server.ollama.requests.length = 0;
});
afterEach(async () => {
  await server.stopWorkers();
  expect(server.errors.splice(0)).toEqual([]);
  for await (const { status, message } of checkLedger(server.services.database, false))
    expect(status, message).toBe("passed");
});
afterAll(() => server.close());

const asked = () => server.ollama.requests.filter(({ model }) => model === "planner").length;
const finish = (request) => finishRun(server.services, server.admin.actor, { task, planner, ...request });
const startBatch = (request) => server.call("POST", "batches", { cases: [{ task }], planner, ...request });
const runBatch = async (request) => server.batchEnded(await startBatch(request));

it("books the planner under its own role, never as thrown away, and finds its runs by it", async () => {
  await server.startWorker();
  const run = await finish({ output: listOf(5), usage: counts });
  expect(run).toMatchObject({ verdict: "passed", planner, demands: [{ text: task, checkedBy: "code" }] });
  expect(run.calls).toMatchObject([
    { number: 1, role: "producer", source: "client" },
    { number: 2, role: "planner", stage: "plan", draft: 0, model: planner },
  ]);
  await finish({ task: "List 5 fruits.", output: listOf(5) });
  expect((await server.call("GET", `runs?model=${planner}`)).items).toMatchObject([{ id: run.id }]);
  expect((await server.call("GET", "calls?stage=plan")).items).toMatchObject([
    { runId: run.id, discarded: false },
  ]);
  expect(JSON.stringify(await server.call("GET", "costs"))).toContain('"plan"');
});

it("refuses an unknown planner, and an unpriced one under a budget in dollars", async () => {
  const given = { task, output: listOf(5) };
  for (const [path, request] of [
    ["runs", given],
    ["batches", { cases: [given] }],
  ]) {
    const refusal = (more) => server.call("POST", path, { ...request, ...more });
    expect(await refusal({ planner: "ollama/absent" })).toMatchObject({
      code: 422,
      detail: expect.stringContaining("absent"),
    });
    expect(await refusal({ planner, budget: { usd: "1" } })).toMatchObject({
      code: 422,
      detail: expect.stringContaining(planner),
    });
  }
});

it("verifies a given output anew when resuming brings the plan that its budget had kept from it", async () => {
  await server.startWorker();
  const stopped = await finish({ output: listOf(4), budget: { tokens: 1 } });
  expect([stopped.cause, asked()]).toEqual(["budget", 0]);
  await server.call("POST", `runs/${stopped.id}/resume`, { budget: null });
  expect(await whenFinished(server.services, stopped.id)).toMatchObject({
    attempt: 2,
    verdict: "failed",
    cause: "item-count",
  });
});

it("holds review, blame and later attempts to the planner's checks, and pays for them once", async () => {
  await server.startWorker();
  const { services, admin } = server;
  const { id, findings } = await finish({ producer: short });
  const item = await services.database.prisma.reviewItem.findFirstOrThrow({ where: { runId: id } });
  const { plan } = await getItem(services, admin.actor, item.id);
  const failed = findings.find(({ status }) => status === "failed");
  expect(plan.checks[failed.check]).toMatchObject({ verifier: "item-count", origin: "planner" });

  const review = (decision) => server.call("POST", `runs/${id}/reviews`, decision);
  expect((await review({ outcome: "bad", sendBack: true })).code).toBe(201);
  expect(await whenFinished(services, id)).toMatchObject({ attempt: 2, cause: "item-count", planner });
  expect((await review({ outcome: "good", wrong: "verifier:length" })).code).toBe(422);
  expect((await review({ outcome: "good", wrong: "verifier:item-count" })).code).toBe(201);
  expect(asked()).toBe(1);
});

it("asks once for a task across repeats, producers and workers, and again in the next batch", async () => {
  await server.startWorker(1);
  await server.startWorker(2);
  const batch = await runBatch({ producers: [good, short], repeats: 12 });
  expect([batch.counts, asked()]).toMatchObject([{ passed: 12, failed: 12 }, 1]);
  await runBatch({ producer: good });
  expect(asked()).toBe(2);
});

it("shares a broken reply, but has the next run ask after a failed call", async () => {
  await server.startWorker();
  script = [{ text: "Gern!" }];
  const broken = await runBatch({ producer: good, repeats: 4 });
  expect([broken.counts.unchecked, asked()]).toEqual([4, 1]);

  script = [{ status: 400, error: "no" }];
  const batch = await runBatch({ producer: good, repeats: 4 });
  expect([batch.counts, asked()]).toMatchObject([{ passed: 3, inconclusive: 1 }, 3]);
  await server.stopWorkers();
  await server.startWorker();
  const retried = await server.batchEnded(await server.call("POST", `batches/${batch.id}/retry`));
  expect([retried.counts.passed, asked()]).toEqual([4, 3]);
});

it("hands the turn to the next worker when one stops in the planner's call", async () => {
  script = [{ ending: "hang" }];
  await server.startWorker();
  const batch = await startBatch({ producer: good, repeats: 4 });
  await eventually(() => asked() === 1);
  await server.stopWorkers();
  await server.startWorker();
  expect([(await server.batchEnded(batch)).counts.passed, asked()]).toEqual([4, 2]);
});

it("checks stored drafts again under the planner's checks, without asking it", async () => {
  await server.startWorker();
  const source = await runBatch({ producers: [good, short] });
  const again = await server.batchEnded(await server.call("POST", "batches", { source: source.id }));
  expect([again.counts, again.usage.calls]).toMatchObject([{ passed: 1, failed: 1 }, 0]);
});

it("asks no planner for a referee or a trial", async () => {
  await server.startWorker();
  const { services, admin } = server;
  script = [{ text: "Gern!" }];
  const { id } = await runBatch({ producers: [good, short] });
  await askReferee(services, admin.actor, id, {
    baseline: id,
    baselineProducer: good,
    producer: short,
    judge,
  });
  const trial = await startTrial(services, admin.actor, { rubric: shippedRubrics.general, judge });
  await eventually(async () => (await services.database.prisma.run.count({ where: { reason: null } })) === 0);
  expect((await getTrial(services, trial.id)).rows).toContainEqual(
    expect.objectContaining({ cause: "unchecked", score: 9 }),
  );
  const calls = await services.database.prisma.call.findMany({ where: { purpose: { not: "work" } } });
  expect(new Set(calls.map(({ purpose, role }) => `${purpose} ${role}`))).toEqual(
    new Set(["referee judge", "trial judge"]),
  );
});
