import { compareBatches } from "@crosscheck/core/batches/compare-batches";
import { formatRate } from "@crosscheck/core/batches/format-estimate";
import { summarizeBatch } from "@crosscheck/core/batches/summarize-batch";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { createPages, type Session } from "../pages";
import { getOverview } from "../runs/overview";
import { queueRuns, runRow } from "../runs/queue-runs";
import { saveSuite } from "../suites/save-suite";
import { findProject } from "../team/projects";
import { whenFinished } from "../testing/finish-run";
import { eventually, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { batchSchema } from "./get-batch";
import { closeRecordedBatch, openRecordedBatch, placeInBatch } from "./recorded-batch";

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
let server: TestServer;
let member: TestUser;
let session: Session;
/** What `moody` does with the task that holds each word. */
let moods = {};

const counts = { inputTokens: 10, outputTokens: 20 };

beforeAll(async () => {
  ollama = await startScriptedOllama({
    models: {
      good: { reply: () => ({ text: listOf(5), ...counts }) },
      short: { reply: () => ({ text: listOf(4), ...counts }) },
      learner: {
        reply: ({ messages }) => ({ text: listOf(/gave 4/.test(messages.at(-1).content) ? 5 : 4) }),
      },
      moody: {
        reply({ messages }) {
          const text = messages.map(({ content }) => content).join("\n");
          const mood = Object.entries(moods).find(([word]) => text.includes(word))?.[1];
          return (typeof mood === "function" ? mood(text) : mood) ?? { text: listOf(5), ...counts };
        },
      },
      kind: { reply: () => ({ text: gradesOf(9, { depth: 8 }), ...counts }) },
      harsh: { reply: () => ({ text: gradesOf(3), ...counts }) },
    },
  });
  server = await testServer(ollama.url);
  member = await server.addUser("member");
  session = await createPages(server.services).session(
    new Headers({ authorization: `Bearer ${member.apiKey}` }),
  );
});
afterEach(() => {
  moods = {};
  expect(server.errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await server.services.close();
  await ollama.close();
});

async function startWorker(concurrency = 8) {
  const worker = new Worker(server.services, concurrency);
  await worker.start();
  onTestFinished(() => worker.stop());
}

async function call(method, path, body, headers) {
  const response = await server.send(
    member,
    method,
    path.startsWith("/") ? path : `/api/v1/batches/${path}`,
    body,
    headers,
  );
  return { code: response.status, ...(response.status === 204 ? {} : await response.json()) };
}

const start = (body, headers) => call("POST", "/api/v1/batches", body, headers);
const ended = ({ id, detail }) =>
  eventually(async () => {
    expect(detail).toBeUndefined();
    const batch = await call("GET", id);
    return batch.counts.pending === 0 && batch;
  });
const run = async (body) => ended(await start(body));
const resultsOf = async ({ id }) => (await call("GET", `${id}/results`)).items;
const fruit = (count) =>
  Array.from({ length: count }, (_, n) => ({ id: `c${n + 1}`, task: `List 5 fruits for shop-${n + 1}-x.` }));
const refused = { status: 400, error: "bad request" };
const wrong = { text: listOf(4), ...counts };

/** The models that `work` called, in order. */
async function callsDuring(work) {
  const from = ollama.requests.length;
  await work();
  return ollama.requests.slice(from).map(({ model }) => model);
}

describe("running", () => {
  it("counts the labels that were given for each expected one, and finds their cases", async () => {
    await startWorker();
    const pairs = [
      ["Refund", "refund"],
      ["refund", "It is praise."],
      ["praise", "Praise"],
      ["praise", "Hm."],
    ];
    const cases = pairs.map(([expected, output], n) => ({
      id: `c${n}`,
      task: "Which is it?",
      expected,
      output,
    }));
    const batch = await run({ cases });
    expect(batch.producers[0].confusion).toEqual({
      labels: ["praise", "refund"],
      counts: [
        [1, 0],
        [1, 1],
      ],
      unclear: [1, 0],
    });
    const casesOf = async (cell) =>
      (await session.batchGrid(batch.id, cell)).cases.map(({ caseId }) => caseId);
    expect(await casesOf({ expected: "refund", given: "praise" })).toEqual(["c1"]);
    expect(await casesOf({ expected: "praise" })).toEqual(["c3"]);
  });

  it("runs each case on each producer with repeats, and adds up the usage", async () => {
    await startWorker();
    const made = await start({
      cases: fruit(3),
      producer: "ollama/good",
      producers: ["ollama/short"],
      repeats: 2,
    });
    expect(made.code).toBe(202);
    const batch = batchSchema.parse(await ended(made));
    expect(batch).toMatchObject({
      status: "finished",
      size: 12,
      counts: { passed: 6, failed: 6, inconclusive: 0, pending: 0 },
      usage: { inputTokens: 180, outputTokens: 360, unknownCalls: 0 },
      producers: [{ passRate: { value: 1 } }, { passRate: { value: 0 } }],
    });
    const detail = await session.batchDetail(batch.id);
    expect(detail.producers.map(({ usage }) => usage.calls)).toEqual([6, 12]);
    expect(detail.causes).toEqual([{ verdict: "failed", cause: "item-count", runs: 6 }]);
    const grid = await session.batchGrid(batch.id, { show: "mixed" });
    expect(grid.cases.map(({ caseId, results }) => [caseId, results.length])).toEqual([
      ["c1", 4],
      ["c2", 4],
      ["c3", 4],
    ]);
    expect((await call("GET", `/api/v1/runs?batch=${batch.id}&case=c2`)).items).toHaveLength(4);
  });

  it("keeps one case's error from the others, and retries only that case", async () => {
    await startWorker(1);
    moods = { "shop-2-": refused, "shop-4-": wrong };
    const batch = await run({ cases: fruit(5), producer: "ollama/moody" });
    const verdicts = async () => (await resultsOf(batch)).map(({ verdict }) => verdict).join(" ");
    expect(await verdicts()).toBe("passed inconclusive passed failed passed");
    expect((await call("POST", `${batch.id}/resume`)).code).toBe(409);
    moods = {};
    expect(await callsDuring(async () => ended(await call("POST", `${batch.id}/retry`)))).toEqual(["moody"]);
    expect(await verdicts()).toBe("passed passed passed failed passed");
    expect((await call("GET", batch.id)).counts.passed).toBe(4);
    expect((await call("POST", `${batch.id}/retry`)).code).toBe(409);
  });

  it("gives the page, the API and a client's own sums one pass rate, which a person's help leaves alone", async () => {
    await startWorker();
    moods = { "shop-1-": wrong, "shop-2-": wrong, "shop-3-": wrong };
    const batch = await run({ cases: fruit(20), producer: "ollama/moody" });
    moods = {};
    const [{ runId }] = await resultsOf(batch);
    await call("POST", `/api/v1/runs/${runId}/reviews`, {
      outcome: "bad",
      note: "One more.",
      sendBack: true,
    });
    expect((await whenFinished(server.services, runId)).verdict).toBe("passed");
    const seen = [
      await call("GET", batch.id),
      (await session.batchDetail(batch.id)).batch,
      summarizeBatch(await resultsOf(batch)),
    ];
    expect(seen.map(({ passRate }) => formatRate(passRate))).toEqual(Array(3).fill("85.0% (64.0–94.8%)"));
  });

  it("cancels what is unfinished and resumes it, keeping what is done", async () => {
    await startWorker();
    const hanging = { text: "1. App", ending: "hang" };
    moods = { "shop-2-": hanging, "shop-3-": hanging };
    const from = ollama.requests.length;
    const batch = await start({ cases: fruit(3), producer: "ollama/moody" });
    await eventually(
      async () => ollama.requests.length === from + 3 && (await call("GET", batch.id)).counts.passed,
    );
    const cancelled = await call("POST", `${batch.id}/cancel`);
    expect(cancelled).toMatchObject({ status: "cancelled", counts: { passed: 1, cancelled: 2, pending: 0 } });
    moods = {};
    expect(await callsDuring(async () => ended(await call("POST", `${batch.id}/resume`)))).toHaveLength(2);
    expect(await call("GET", batch.id)).toMatchObject({ status: "finished", counts: { passed: 3 } });
    expect((await call("POST", `${batch.id}/cancel`)).code).toBe(409);
  });

  it("stops at its budget and goes on under a larger one", async () => {
    await startWorker();
    const batch = await run({ cases: fruit(2), producer: "ollama/good", budget: { tokens: 1 } });
    expect(batch).toMatchObject({ counts: { inconclusive: 2 }, stoppedByBudget: 2, passRate: null });
    expect((await call("POST", `${batch.id}/resume`, { budgets: {} })).detail).toMatch(/"budgets"/);
    expect((await call("POST", `${batch.id}/resume`, { budget: { usd: "1" } })).detail).toMatch(
      /has no price/,
    );
    const resumed = await ended(await call("POST", `${batch.id}/resume`, { budget: { tokens: 100_000 } }));
    expect(resumed.counts.passed).toBe(2);
    expect((await session.batchDetail(batch.id)).budget.used.tokens).toBe(60);
  });

  it("counts the resumed attempt of a run whose repair was cut short", async () => {
    await startWorker();
    moods = { "shop-1-": (text) => (/gave 4/.test(text) ? refused : wrong) };
    const batch = await run({ cases: fruit(1), producer: "ollama/moody" });
    expect(batch.counts.failed).toBe(1);
    moods = {};
    expect((await ended(await call("POST", `${batch.id}/resume`))).counts).toMatchObject({
      passed: 1,
      failed: 0,
    });
  });

  it("takes a single run, and then a small batch, before a large batch that was there first", async () => {
    const large = await start({ cases: fruit(230), producer: "ollama/short" });
    const small = await start({ cases: fruit(2), producer: "ollama/moody" });
    const single = await call("POST", "/api/v1/runs", { task: "List 5 fruits.", producer: "ollama/good" });
    expect(large).toMatchObject({ status: "queued", missing: 0, counts: { pending: 230 } });
    const grid = await session.batchGrid(large.id, { cursor: "200" });
    expect([grid.cases.length, grid.cases[0].caseId, grid.nextCursor]).toEqual([30, "c201", null]);
    const from = ollama.requests.length;
    await startWorker(1);
    // To their ends, or the next test's worker would make a call of theirs again.
    await Promise.all([ended(small), whenFinished(server.services, single.id)]);
    const called = ollama.requests.slice(from).map(({ model }) => model);
    expect(called[0]).toBe("good");
    // A worker holds a few runs of the large batch beside them, and one of those may be ready first.
    expect(called.lastIndexOf("moody")).toBeLessThan(100);
    await call("POST", `${large.id}/cancel`);
    const waiting = await server.services.database.pool.query(
      "SELECT FROM pgboss.job WHERE state = 'created'",
    );
    expect(waiting.rowCount).toBe(0);
  });

  it("groups a batch's calls by model, and lets a single run in between", async () => {
    let answer = () => {};
    const held = new Promise((resolve) => (answer = () => resolve(undefined)));
    moods = { "shop-": () => held.then(() => ({ text: listOf(5) })) };
    const { prisma } = server.services.database;
    const taken = (count) =>
      eventually(async () => (await prisma.attempt.count({ where: { endedAt: null, lease: 0 } })) === count);
    const running = () => prisma.run.count({ where: { status: "running" } });
    const called = await callsDuring(async () => {
      const batch = await start({ cases: fruit(50), producer: "ollama/moody", judge: "ollama/kind" });
      await startWorker(1);
      await taken(17);
      await eventually(running);
      const single = await call("POST", "/api/v1/runs", { task: "List 5 fruits.", producer: "ollama/good" });
      await taken(18);
      // The others have been taken, and wait for the one place.
      expect(await running()).toBe(1);
      answer();
      await Promise.all([ended(batch), whenFinished(server.services, single.id)]);
    });
    expect(called).toHaveLength(101);
    expect(called.indexOf("good")).toBeLessThan(17);
    expect(called.filter((model, index) => model !== called[index - 1]).length).toBeLessThanOrEqual(20);
  });

  it.each(["a worker's start", "Resume", "the same request"])(
    "adds the runs that a crash left out on %s",
    async (how) => {
      const { attempts } = server.services.queues;
      const add = attempts.add;
      vi.spyOn(attempts, "add")
        .mockImplementationOnce(add)
        .mockRejectedValueOnce(new Error("the server is gone"));
      const send = () => start({ cases: fruit(205), producer: "ollama/moody" }, { "idempotency-key": how });
      expect((await send()).code).toBe(500);
      vi.restoreAllMocks();
      server.errors.length = 0;
      const [{ id, missing }] = (await call("GET", "/api/v1/batches?limit=1")).items;
      expect(missing).toBe(5);
      moods = { "shop-": { text: "1. App", ending: "hang" } };
      if (how === "a worker's start") {
        await startWorker(1);
        await eventually(async () => (await call("GET", id)).missing === 0);
      } else {
        const answer = await (how === "Resume" ? call("POST", `${id}/resume`) : send());
        expect(answer).toMatchObject({ id, missing: 0, counts: { pending: 205 } });
      }
      expect(new Set((await resultsOf({ id })).map(({ caseId }) => caseId)).size).toBe(205);
      await call("POST", `${id}/cancel`);
    },
  );

  it("counts a large batch while it runs, and shows its end and its resuming at once", async () => {
    const { id } = await start({ cases: fruit(501), producer: "ollama/good" });
    await server.services.database.prisma.run.updateMany({
      where: { batchId: id, position: { lt: 3 } },
      data: { status: "finished", verdict: "inconclusive", cause: "budget", reason: "Stopped." },
    });
    await eventually(async () => (await call("GET", id)).stoppedByBudget);
    const counts = { inconclusive: 3, pending: 498 };
    expect(await call("GET", id)).toMatchObject({
      status: "running",
      counts,
      stoppedByBudget: 3,
      producers: [{ counts }],
    });
    expect((await call("POST", `${id}/cancel`)).counts).toMatchObject({ pending: 0, cancelled: 498 });
    expect((await call("POST", `${id}/resume`)).counts).toMatchObject({ pending: 498, cancelled: 0 });
    await call("POST", `${id}/cancel`);
  });
});

describe("requests", () => {
  it("makes one batch of a request that is sent twice at once", async () => {
    await startWorker();
    const [body, key] = [
      { cases: [{ task: "List 5 fruits \0.", output: listOf(5) }] },
      { "idempotency-key": "k1" },
    ];
    const [first, second] = await Promise.all([start(body, key), start(body, key)]);
    expect(second.id).toBe(first.id);
    expect((await ended(first)).counts.passed).toBe(1);
    expect((await start({ ...body, name: "Other" }, key)).detail).toMatch(/used for a different request/);
  });

  const producer = "ollama/good";
  it("refuses producers that no case would go to, unless one only names the maker of inline outputs", async () => {
    await startWorker();
    const cases = [{ task: "List 5 fruits.", output: listOf(5) }];
    await saveSuite(server.services, member.actor, { name: "Answered", cases });
    for (const body of [{ suite: "Answered" }, { cases, producers: ["ollama/short"] }])
      expect(await start({ ...body, producer })).toMatchObject({
        code: 422,
        detail: expect.stringMatching(/"answer"/),
      });
    expect((await run({ cases, producer })).producers).toMatchObject([{ producer, counts: { passed: 1 } }]);
  });

  it.each([
    [{}, /Give "cases", a saved "suite"/],
    [{ cases: [], producer }, /cases are empty/],
    [
      { cases: [{ task: "a" }, { tasks: "b" }], producer },
      /^Case 2 is invalid. .*"tasks". The task is missing/,
    ],
    [
      { cases: [{ task: "a" }, { task: "b", checks: [{ verifier: "no" }] }], producer },
      /^Case 2 .*no verifier "no"/,
    ],
    [
      {
        cases: [
          { id: 1, task: "a" },
          { id: "1", task: "b" },
        ],
        producer,
      },
      /Case 2: The id "1" is taken/,
    ],
    [{ cases: fruit(1) }, /Name a producer/],
    [{ cases: fruit(1), producer, producers: [producer] }, /named twice/],
    [{ cases: fruit(1), producer, producers: ["ollama/kind"], judge: "ollama/kind" }, /kind/],
    [{ cases: fruit(1), producer: "ollama/absent" }, /absent/],
    [{ cases: fruit(1001), producer, repeats: 100 }, /100,100 runs and the limit is 100,000/],
    [{ cases: fruit(1), producer, repeat: 3 }, /"repeat"/],
    [{ cases: [{ task: "a", context: [{ content: "b", title: "c" }] }], producer }, /^Case 1 .*"title"/],
    [{ cases: [{ task: "a", context: { content: "b", title: "c" } }], producer }, /^Case 1 .*"title"/],
    [{ suite: "Nothing", producer }, /no suite "Nothing"/],
  ])("refuses faulty request %#, and stores no part of it", async (body, message) => {
    const stored = () => server.services.database.prisma.batch.count();
    const before = await stored();
    expect((await start(body)).detail).toMatch(message);
    expect(await stored()).toBe(before);
  });
});

describe("stored drafts", () => {
  it("that have been pruned leave a copy that was cut short as it is", async () => {
    await startWorker();
    const { prisma } = server.services.database;
    const source = await run({ cases: fruit(1), producer: "ollama/good" });
    const { id } = await run({ source: source.id, judge: "ollama/kind" });
    const closedAt = new Date();
    await prisma.batch.update({ where: { id }, data: { size: 2, closedAt } });
    await prisma.run.updateMany({ where: { batchId: source.id }, data: { prunedAt: closedAt } });
    expect(await call("POST", `${id}/resume`)).toMatchObject({
      code: 410,
      detail: expect.stringContaining("1 run"),
    });
    expect(await prisma.batch.findUnique({ where: { id } })).toMatchObject({ closedAt });
  });

  it("are verified under new checks without a call, and judged with calls to the judge alone", async () => {
    await startWorker();
    const source = await run({ cases: fruit(2), producer: "ollama/short" });
    const checks = [{ verifier: "item-count", options: { min: 4, max: 4 } }];
    let again = source;
    const check = (body) =>
      callsDuring(async () => {
        again = await run(body);
      });
    expect(await check({ source: source.id, checks })).toEqual([]);
    expect(again).toMatchObject({
      name: "2 cases, verified again",
      counts: { passed: 2 },
      usage: { calls: 0 },
    });
    expect(await check({ source: again.id, judge: "ollama/harsh" })).toEqual(["harsh", "harsh"]);
    expect(again).toMatchObject({ counts: { failed: 2 }, scores: [{ value: 3 }], usage: { calls: 2 } });
    expect((await call("GET", source.id)).counts.failed).toBe(2);
    expect((await start({ source: source.id, judge: "ollama/short" })).code).toBe(422);
  });

  it("take the checks that their suite has now", async () => {
    await startWorker();
    const save = (suite) => saveSuite(server.services, member.actor, suite);
    await save({ name: "Pantry", cases: fruit(2) });
    const source = await run({ suite: "Pantry", producer: "ollama/good" });
    const [first, second] = fruit(2);
    await save({
      name: "Pantry",
      cases: [{ ...second, checks: [{ verifier: "item-count", options: { min: 6 } }] }, first],
    });
    const again = await run({ source: source.id, suite: "Pantry" });
    expect(again.suite.version).toBe(2);
    expect((await resultsOf(again)).map(({ verdict }) => verdict)).toEqual(["passed", "failed"]);
    await save({ name: "Garage", cases: [{ task: "List 5 tools." }] });
    expect((await start({ source: source.id, suite: "Garage" })).detail).toMatch(/No case of the suite/);
    await save({ name: "Garage", cases: [{ id: "c1", task: "List 5 tools." }] });
    expect((await start({ source: source.id, suite: "Garage" })).detail).toMatch(/No case of the suite/);
    const checks = [{ verifier: "item-count", options: { min: 6 } }];
    await save({
      name: "Garage",
      cases: [
        { id: "c1", task: "List 5 tools.", checks },
        { ...second, checks },
      ],
    });
    const mixed = await run({ source: source.id, suite: "Garage" });
    expect((await resultsOf(mixed)).map(({ verdict }) => verdict)).toEqual(["passed", "failed"]);
  });

  it("keep a check that only the client could make, under a suite's checks too", async () => {
    await startWorker();
    const cases = [{ ...fruit(1)[0], output: listOf(5) }];
    await saveSuite(server.services, member.actor, { name: "Built", cases });
    const source = await run({ suite: "Built" });
    const { run: runs } = server.services.database.prisma;
    const { id, spec } = await runs.findFirst({ where: { batchId: source.id } });
    const recorded = JSON.parse(spec);
    recorded.plan.checks.push({
      verifier: "command",
      options: {},
      asked: "exit 1",
      origin: "user",
      source: null,
    });
    await runs.update({ where: { id }, data: { spec: JSON.stringify(recorded) } });
    expect((await run({ source: source.id, suite: "Built" })).counts).toMatchObject({
      passed: 0,
      inconclusive: 1,
    });
  });

  it("keep the faults that their text alone does not show", async () => {
    await startWorker();
    moods = {
      cut: { text: listOf(5), doneReason: "length" },
      saved: { text: `${listOf(5)}\n\nI have saved the list to out.md.` },
    };
    const cases = [
      { task: "List 5 fruits, cut." },
      { task: "List 5 fruits to be saved, and save them to out.md" },
    ];
    const source = await run({ cases, producer: "ollama/moody" });
    const reasons = async (batch) => (await resultsOf(batch)).map(({ verdict, reason }) => [verdict, reason]);
    expect(source.counts.failed).toBe(2);
    expect(await reasons(await run({ source: source.id }))).toEqual(await reasons(source));
  });
});

describe("comparing", () => {
  it("pairs by case, as a client would from the results", async () => {
    await startWorker();
    moods = { "shop-1-": wrong, "shop-2-": wrong };
    const baseline = await run({ cases: fruit(5), producer: "ollama/moody" });
    moods = { "shop-2-": wrong, "shop-3-": wrong, "shop-4-": refused };
    const candidate = await run({ cases: fruit(5).reverse(), producer: "ollama/moody" });
    const answer = await call("GET", `${candidate.id}/comparison?baseline=${baseline.id}`);
    expect(answer).toMatchObject(compareBatches(await resultsOf(baseline), await resultsOf(candidate)));
    expect(answer.cases).toEqual({ fixed: 1, broken: 1, unchanged: 2, unpaired: 1 });
    const view = await session.comparison({ baseline: baseline.id, candidate: candidate.id });
    expect(view.selected).toMatchObject({
      caseId: "c3",
      baseline: [{ verdict: "passed" }],
      candidate: [{ verdict: "failed" }],
    });
    expect((await call("GET", `${baseline.id}/comparison?baseline=${baseline.id}`)).code).toBe(422);
  });

  it("keeps each producer apart, and leads with the one that fell", async () => {
    await startWorker();
    const both = { cases: fruit(6), producers: ["ollama/good", "ollama/moody"] };
    const baseline = await run(both);
    moods = { "shop-": wrong };
    const candidate = await run(both);
    const answer = await call("GET", `${candidate.id}/comparison?baseline=${baseline.id}`);
    expect(answer).toMatchObject({
      passRate: { direction: "worse", candidate: { value: 0 } },
      spend: { baseline: { usage: { calls: 6 } } },
      sentence: expect.stringMatching(/^ollama\/moody: Clearly worse/),
      producers: [
        { producer: "ollama/moody", baselineProducer: "ollama/moody", cases: { broken: 6 } },
        { producer: "ollama/good", baselineProducer: "ollama/good", cases: { unchanged: 6 } },
      ],
    });
    const view = await session.comparison({ baseline: baseline.id, candidate: candidate.id });
    expect(view.selected.candidate).toMatchObject([{ producer: "ollama/moody" }]);
  });

  it("pairs a reworded case within its suite, and never different tasks of two suites", async () => {
    await startWorker();
    const runOf = async (name, cases, producer) => {
      await saveSuite(server.services, member.actor, { name, cases });
      return (await run({ suite: name, producer })).id;
    };
    const [c1, c2, c3] = fruit(3).map((each) => ({ ...each, context: "C:\\users \0 \ud800" }));
    const changed = [{ ...c1, task: "List 5 birds." }, { ...c2, context: "Another text." }, c3];
    const baseline = await runOf("Orchard", [c1, c2, c3], "ollama/short");
    const against = async (name) =>
      call("GET", `${await runOf(name, changed, "ollama/good")}/comparison?baseline=${baseline}`);
    expect(await against("Aviary")).toMatchObject({
      cases: { fixed: 1, unpaired: 2 },
      sentence: expect.stringContaining("2 ids name different tasks"),
    });
    expect((await against("Orchard")).cases).toMatchObject({ fixed: 3, unpaired: 0 });
  });

  it("has a referee score both sides once, outside the lists", async () => {
    await startWorker();
    const { id } = await run({ cases: fruit(6), producers: ["ollama/short", "ollama/good"] });
    const sides = { baseline: id, baselineProducer: "ollama/short", producer: "ollama/good" };
    const compare = () => call("GET", `${id}/comparison?${new URLSearchParams(sides)}`);
    const ask = (judge) => call("POST", `/api/internal/batches/${id}/referee`, { ...sides, judge });
    const refereed = () =>
      ask("ollama/kind").then(() => eventually(async () => (await compare()).referee.pending === 0));
    expect((await ask("ollama/good")).code).toBe(422);
    expect(await callsDuring(refereed)).toEqual(Array(12).fill("kind"));
    expect(await callsDuring(refereed)).toEqual([]);
    const { sentence, referee, spend } = await compare();
    expect(sentence).toMatch(/^Clearly better/);
    expect(referee.sentence).toMatch(/^The referee scores the candidate clearly higher/);
    expect([spend.baseline.usage.calls, spend.candidate.usage.calls]).toEqual([12, 6]);
    expect((await call("GET", "/api/v1/batches?limit=1")).items[0].id).toBe(id);
    expect((await call("GET", "/api/v1/runs?limit=1")).items[0].judge).toBeNull();
  });
});

it("gives the first drafts' pass rate, and sends prompts as they are with asIs", async () => {
  await startWorker();
  const request = { cases: fruit(2), producer: "ollama/learner" };
  const earlier = await getOverview(server.services, 1);
  const repaired = await run(request);
  await run({ cases: fruit(1), producer: "ollama/good" });
  expect(await getOverview(server.services, 1)).toMatchObject({
    verdicts: { passed: earlier.verdicts.passed + 3 },
    firstPasses: earlier.firstPasses + 1,
  });
  const before = ollama.requests.length;
  const asIs = await run({ ...request, asIs: true });
  expect(ollama.requests.slice(before).map(({ messages }) => messages.map(({ role }) => role))).toEqual([
    ["user"],
    ["user"],
  ]);
  expect([repaired, asIs, await run({ source: repaired.id })]).toMatchObject([
    {
      asIs: false,
      passRate: { value: 1 },
      firstPassRate: { value: 0 },
      producers: [{ firstPassRate: { value: 0 } }],
    },
    { asIs: true, passRate: { value: 0 }, firstPassRate: { value: 0 } },
    { passRate: { value: 1 }, firstPassRate: null },
  ]);
  expect(await getOverview(server.services, 1)).toMatchObject({
    firstPasses: earlier.firstPasses + 1,
    firstDrafts: earlier.firstDrafts + 5,
    unjudged: earlier.unjudged + 7,
  });
  expect((await call("GET", `${repaired.id}/results`)).items[0]).toMatchObject({
    verdict: "passed",
    firstPassed: false,
  });
  expect(await call("GET", `${asIs.id}/comparison?baseline=${repaired.id}`)).toMatchObject({
    passRate: { difference: { value: -1 } },
    firstPassRate: { difference: { value: 0 } },
  });
  expect((await call("POST", "/api/v1/batches", { source: repaired.id, asIs: true })).detail).toMatch(
    /"asIs" does not apply/,
  );

  const alone = await call("POST", "/api/v1/runs", {
    task: "List 5 fruits.",
    producer: "ollama/learner",
    asIs: true,
  });
  expect(await whenFinished(server.services, alone.id)).toMatchObject({
    asIs: true,
    verdict: "failed",
    draft: 1,
  });
});

describe("history", () => {
  it("follows a suite, with first drafts, regressions and flaky cases", async () => {
    await startWorker();
    const suite = await saveSuite(server.services, member.actor, { name: "Shops", cases: fruit(8) });
    const failing = (shops) => Object.fromEntries(shops.map((shop) => [`shop-${shop}-`, wrong]));
    const ids = [];
    for (const shops of [[1], [], [1, 2, 3, 4, 5, 6, 7]]) {
      moods = failing(shops);
      ids.push((await run({ suite: "shops", producer: "ollama/moody" })).id);
    }
    await run({ source: ids[0] });
    await run({ suite: suite.id, producer: "ollama/learner", judge: "ollama/kind" });
    const { points, cases, marks } = await session.history({});
    expect(
      points.map(({ series: [{ first, final, worseThan }] }) => [
        first.passRate.value,
        final.passRate.value,
        worseThan,
      ]),
    ).toEqual([
      [7 / 8, 7 / 8, null],
      [1, 1, null],
      [1 / 8, 1 / 8, ids[1]],
      [0, 1, null],
    ]);
    expect(points[3].series[0].criteria).toContainEqual({
      scale: "enumerated@1 by ollama/kind",
      id: "depth",
      first: 8,
      final: 8,
    });
    expect(marks).toEqual({ all: 16, regressed: 6, flaky: 1 });
    expect(cases[6]).toMatchObject({ caseId: "c1", title: "List 5 fruits for shop-1-x.", mark: "flaky" });
    const one = await session.history({ suite: suite.id, model: "ollama/moody", case: "c1" });
    expect(one.points.map(({ series }) => series[0].final.passRate.value)).toEqual([0, 1, 0]);
  });

  it("sees a regression past outages, a budget's stop and a new case with another rubric", async () => {
    await startWorker();
    const save = (cases) => saveSuite(server.services, member.actor, { name: "Stalls", cases });
    const next = (mood, more) => {
      moods = mood;
      return run({ suite: "Stalls", producer: "ollama/moody", judge: "ollama/kind", ...more });
    };
    const suite = await save(fruit(6));
    const good = await next({});
    await next({ "shop-": refused });
    const afterOutage = await next({ "shop-1-": refused, "shop-2-": refused });
    expect((await session.batchDetail(afterOutage.id)).baselineId).toBe(good.id);
    await next({}, { budget: { tokens: 1 } });
    await save([
      ...fruit(6),
      { id: "poem", task: "Write about shop-7-x in under 3 words.", type: "general" },
    ]);
    await next({ "shop-": wrong });
    const { points, marks, unfinished } = await session.history({ suite: suite.id });
    expect(points.map(({ series: [{ final, worseThan }] }) => [final.passRate?.value, worseThan])).toEqual([
      [1, null],
      [undefined, null],
      [1, null],
      [0, afterOutage.id],
    ]);
    expect(points[3].series[0].judging).toContain("; ");
    expect([marks.regressed, unfinished]).toEqual([6, 1]);
  });
});

describe("a recorded batch", () => {
  it("runs while its runs arrive, takes each once, and is cancelled when it ends short", async () => {
    await startWorker();
    const { services } = server;
    const { prisma } = services.database;
    const opening = {
      name: "CI",
      projectId: (await findProject(prisma)).id,
      producers: [],
      judge: null,
      repeats: 1,
      size: 3,
    };
    const { id } = await openRecordedBatch(services, member.actor, opening);
    const choices = { producer: null, judge: null, settings: settingsSchema.parse({}) };
    const spec = makeRunSpec({ task: "List 5 fruits.", output: listOf(5) }, choices, builtInVerifiers);
    const send = (position, actor = member.actor) =>
      prisma.$transaction(async (tx) => {
        const place = await placeInBatch(tx, actor, id, {
          caseId: `c${position}`,
          position,
          producer: null,
          repeat: 1,
        });
        await queueRuns(services, tx, [runRow(actor, { spec, ...place })]);
      });
    await send(0);
    services.notices.publish({ type: "queued" });
    await expect(send(0)).rejects.toThrow(/has that run already/);
    await expect(send(1, { ...member.actor, id: "other" })).rejects.toThrow(/Only who opened/);
    await eventually(async () => (await call("GET", id)).counts.passed);
    expect(await call("GET", id)).toMatchObject({ status: "running", counts: { pending: 2 } });
    await prisma.batch.update({ where: { id }, data: { placedAt: new Date(0) } });
    expect(await session.batchDetail(id)).toMatchObject({ abandoned: true, batch: { status: "cancelled" } });
    expect((await closeRecordedBatch(services, member.actor, id)).counts).toMatchObject({
      passed: 1,
      cancelled: 2,
    });
    await expect(send(1)).rejects.toThrow(/closed/);
    expect((await call("POST", `${id}/resume`)).code).toBe(409);
  });
});

describe("variants", () => {
  const suite = {
    name: "Worded",
    variants: [
      { id: "calm", template: "List 5 fruits for {{shop}}." },
      { id: "loud", template: "List 5 fruits for {{shop}} at-once." },
    ],
    cases: ["north", "south"].map((shop) => ({ id: shop, variables: { shop } })),
  };
  const git = { commit: "abc1234", branch: "main", dirty: true };
  const columnsOf = ({ producers }) =>
    producers.map(
      ({ producer, variant, counts }) => `${producer.slice(7)} ${variant} ${counts.passed}/${counts.failed}`,
    );

  it("leaves out the columns that a case skips, and runs as is where the suite says so", async () => {
    await startWorker();
    const skips = [[{ variant: "loud" }], [{ variant: "calm", producer: "ollama/good" }]];
    const cases = suite.cases.map((entry, index) => ({ ...entry, skip: skips[index] }));
    const saved = await call("POST", "/api/v1/suites", { ...suite, name: "Skipping", asIs: true, cases });
    const batch = await run({ suite: saved.id, producers: ["ollama/moody", "ollama/good"] });
    expect(batch.asIs).toBe(true);
    expect(columnsOf(batch)).toEqual(["moody calm 2/0", "moody loud 1/0", "good calm 1/0", "good loud 1/0"]);
  });

  it("runs, compares, checks again and follows each variant on each producer, and reruns what failed", async () => {
    await startWorker();
    const saved = await call("POST", "/api/v1/suites", suite);
    moods = { "south at-once": wrong };
    const batch = await run({ suite: saved.id, producers: ["ollama/moody", "ollama/good"], repeats: 2, git });
    const columns = ["moody calm 4/0", "moody loud 2/2", "good calm 4/0", "good loud 4/0"];
    expect([batch.git, columnsOf(batchSchema.parse(batch))]).toEqual([git, columns]);
    expect((await session.batchDetail(batch.id)).producers.map(({ usage }) => usage.calls)).toEqual([
      4, 6, 4, 4,
    ]);
    const grid = await session.batchGrid(batch.id, { show: "failed" });
    expect(grid.cases[0].results.flatMap(({ runId }) => grid.answers[runId]?.text ?? []).sort()).toEqual(
      [4, 5, 5, 5].map((count) => listOf(count)),
    );
    const runs = await call("GET", `/api/v1/runs?batch=${batch.id}&variant=loud&verdict=failed`);
    expect(await call("GET", `/api/v1/runs/${runs.items[1].id}`)).toMatchObject({
      variant: "loud",
      task: "List 5 fruits for south at-once.",
    });

    const compare = (query) => call("GET", `${batch.id}/comparison?baseline=${batch.id}&${query}`);
    expect(await compare("baselineVariant=calm&variant=loud")).toMatchObject({
      changed: [{ caseId: "south", change: "broken" }],
      spend: { baseline: { usage: { calls: 4 } }, candidate: { usage: { calls: 6 } } },
      producers: [
        { producer: "ollama/moody", baselineProducer: "ollama/moody" },
        { producer: "ollama/good" },
      ],
    });
    expect((await compare("baselineVariant=calm&variant=calm")).detail).toContain("same runs");
    expect(columnsOf(await run({ source: batch.id, suite: saved.id }))).toEqual(columns);

    moods = {};
    const again = await ended(await call("POST", `${batch.id}/rerun`, {}));
    expect([again.rerunOf, again.git, columnsOf(again)]).toEqual([batch.id, git, ["moody loud 2/0"]]);
    expect((await call("POST", `${again.id}/rerun`, {})).code).toBe(409);

    const later = await run({ suite: saved.id, producer: "ollama/moody", variants: ["loud"] });
    expect(columnsOf(later)).toEqual(["moody loud 2/0"]);
    const history = await session.history({ suite: saved.id, model: "ollama/moody", variant: "loud" });
    expect(
      history.points.map(({ git, series }) => [git, series.map(({ final }) => final.passRate.value)]),
    ).toEqual([
      [git, [0.5]],
      [null, [1]],
    ]);
  });

  it("refuses an unknown variant, a bad commit and a path in place of cases", async () => {
    const { id } = await call("POST", "/api/v1/suites", { ...suite, name: "Worded too" });
    const refusal = async (body) => (await start({ producer: "ollama/good", ...body })).detail;
    expect(await refusal({ suite: id, variants: ["shy"] })).toContain('no variant "shy"');
    expect(await refusal({ cases: fruit(1), variants: ["calm"] })).toContain("saved");
    expect(await refusal({ suite: id, git: { commit: "main" } })).toContain("hash");
    expect((await call("POST", "/api/v1/suites", { ...suite, cases: "cases.csv" })).detail).toContain(
      "reads no file",
    );
  });
});
