import { createHash } from "node:crypto";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { setPrice } from "../models/prices";
import { countLiveWorkers } from "../platform/presence";
import { cancelRun } from "../runs/cancel-runs";
import { createRun } from "../runs/create-run";
import { getRun } from "../runs/get-run";
import { getOverview } from "../runs/overview";
import { watchRun } from "../runs/watch-run";
import { eventually, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { ActiveAttempt } from "./active-attempt";
import { commitBatches, leaseAttempts } from "./leases";
import { Worker } from "./worker";

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
let server: TestServer;
let admin: TestUser;
let judgeHangs = false;
let onRequest = async () => {};

beforeAll(async () => {
  const good = { text: listOf(5), inputTokens: 50, outputTokens: 200 };
  ollama = await startScriptedOllama({
    models: {
      good: { reply: () => onRequest().then(() => good) },
      odd: { reply: () => ({ text: `Here are 5 fruits:\n\n${listOf(4, "hold a \0 and 🍐")}` }) },
      slow: { reply: () => ({ text: "One moment", ending: "hang" }) },
      dying: { reply: () => ({ text: "1. App", ending: "drop" }) },
      judge: {
        reply: () =>
          judgeHangs ? { ending: "hang" } : { text: gradesOf(9), inputTokens: 400, outputTokens: 30 },
      },
    },
  });
  server = await testServer(ollama.url);
  admin = await server.addUser("admin");
});
afterEach(() => {
  [judgeHangs, onRequest] = [false, async () => {}];
  expect(server.errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await server.services.close();
  await ollama.close();
});

async function startWorker(concurrency = 4) {
  const worker = new Worker(server.services, concurrency);
  await worker.start();
  onTestFinished(() => worker.stop());
  return worker;
}

const submit = (input) =>
  createRun(server.services, admin.actor, { task: "List 5 fruits.", producer: "ollama/good", ...input });
const when = (id, test) => eventually(() => getRun(server.services, id).then((run) => test(run) && run));
const finished = ({ id }) => when(id, (run) => run.status === "finished");
const requestsTo = (model) => ollama.requests.filter((request) => request.model === model).length;

it("stores a run's drafts, files, findings, scores and priced calls", async () => {
  await setPrice(server.services, admin.actor, {
    model: "ollama/good:latest",
    price: { inputPerMillion: "0.1", outputPerMillion: "0.30" },
  });
  await startWorker();
  const run = await finished(
    await submit({ task: "List 5 fruits and save them to out/fruit.md", judge: "ollama/judge" }),
  );
  expect(run).toMatchObject({
    verdict: "passed",
    score: 9,
    attempt: 1,
    usage: { costUsd: "0.000065", uncostedCalls: 1 },
  });

  const { prisma } = server.services.database;
  const where = { runId: run.id };
  const calls = await prisma.call.findMany({ where, orderBy: { number: "asc" } });
  expect(
    calls.map((call) => [call.role, call.inputTokens, call.outputTokens, call.costUsd?.toFixed()]),
  ).toEqual([
    ["producer", 50, 200, "0.000065"],
    ["judge", 400, 30, undefined],
  ]);
  expect(JSON.parse(calls[0].rawUsage)).toMatchObject({ prompt_eval_count: 50, eval_count: 200 });
  const sha256 = createHash("sha256").update(listOf(5)).digest("hex");
  expect(await prisma.file.findMany({ where })).toMatchObject([
    { path: "out/fruit.md", size: listOf(5).length, sha256 },
  ]);
  expect(await prisma.finding.count({ where })).toBe(run.findings.length);
  expect(await prisma.score.findMany({ where })).toMatchObject([
    { judge: "ollama/judge", rubricVersion: 1, composite: 9 },
  ]);
  expect(await prisma.run.findUnique({ where: { id: run.id } })).toMatchObject({
    verdict: "passed",
    score: 9,
    reason: run.reason,
  });

  await setPrice(server.services, admin.actor, { model: "ollama/good", price: null });
  expect((await getRun(server.services, run.id)).usage.costUsd).toBe("0.000065");
  expect((await finished(await submit({}))).usage.costUsd).toBeNull();
});

it("keeps text that PostgreSQL's text type cannot hold", async () => {
  await startWorker();
  const task = "List 5 fruits. \0 \ud800";
  const run = await finished(await submit({ id: "a\0", task, producer: "ollama/odd" }));
  expect(run).toMatchObject({ task, verdict: "failed", output: expect.stringContaining("hold a \0 and 🍐") });
  expect(await server.services.database.prisma.claim.count({ where: { runId: run.id, holds: false } })).toBe(
    2,
  );
});

it("commits a call's row before the request is sent", async () => {
  let pending = 0;
  onRequest = async () => {
    pending = await server.services.database.prisma.call.count({ where: { status: "pending" } });
  };
  await startWorker();
  await finished(await submit({}));
  expect(pending).toBe(1);
});

it("takes jobs in batches and shares commits, and a slow run holds up no other", async () => {
  const slow = await submit({ producer: "ollama/slow" });
  const runs = await Promise.all(Array.from({ length: 30 }, () => submit({ judge: "ollama/judge" })));
  const take = vi.spyOn(server.services.queues.attempts, "take");
  await startWorker(16);
  for (const run of runs) expect((await finished(run)).verdict).toBe("passed");
  expect(await take.mock.results[0].value).toHaveLength(16);
  const [{ commits }] = await server.services.database.prisma.$queryRaw`
    SELECT count(DISTINCT xmin::text)::int AS commits FROM event WHERE sequence = 0 AND "runId" = ANY(${runs.map(({ id }) => id)}::uuid[])`;
  expect(commits).toBeLessThan(runs.length);
  expect((await cancelRun(server.services, admin.actor, slow.id)).status).toBe("cancelled");
});

it("streams the reply to a watcher who comes late, and cancels in mid-reply", async () => {
  await startWorker(1);
  const { id } = await submit({ producer: "ollama/slow" });
  await when(id, (run) => run.calls.length === 1);
  let text = "";
  for await (const update of watchRun(server.services, admin.actor, id, new AbortController().signal)) {
    if (update.type === "text") text = text.slice(0, update.offset) + update.text;
    if (text === "One moment") break;
  }
  expect(await cancelRun(server.services, admin.actor, id)).toMatchObject({
    verdict: null,
    calls: [{ status: "cancelled", inputTokens: null }],
  });
  // With one place, this can finish only if the cancelled call has let go of it.
  const next = await finished(await submit({}));
  await expect(cancelRun(server.services, admin.actor, next.id)).rejects.toThrow(/finished already/);
});

it("cancels with no worker alive, and never starts that run", async () => {
  expect(await countLiveWorkers(server.services.database)).toBe(0);
  const { id } = await submit({});
  await cancelRun(server.services, admin.actor, id);
  await startWorker(1);
  expect(await countLiveWorkers(server.services.database)).toBe(1);
  await finished(await submit({}));
  expect(await getRun(server.services, id)).toMatchObject({ status: "cancelled", calls: [] });
});

it("is stopped after 4 of 10 runs with the fifth drafted, and the next worker buys no draft again", async () => {
  const before = { good: requestsTo("good"), judge: requestsTo("judge") };
  const submitMany = (count) =>
    Promise.all(Array.from({ length: count }, () => submit({ judge: "ollama/judge" })));
  const first = await startWorker(1);
  const runs = await submitMany(4);
  await Promise.all(runs.map(finished));
  judgeHangs = true;
  runs.push(...(await submitMany(1)));
  await eventually(() => requestsTo("judge") === before.judge + 5);
  runs.push(...(await submitMany(5)));
  await first.stop();
  judgeHangs = false;
  await startWorker();
  const results = await Promise.all(runs.map(finished));
  expect(results.map(({ verdict }) => verdict)).toEqual(Array(10).fill("passed"));
  expect(results[4].calls.map((call) => call.status)).toEqual(["completed", "interrupted", "completed"]);
  expect(requestsTo("good") - before.good).toBe(10);
});

it("lets a call in flight end when it is given time to stop, and starts no other", async () => {
  let stopped: Promise<void> | undefined;
  const drain = vi.spyOn(ActiveAttempt.prototype, "drain");
  const worker = await startWorker();
  onRequest = async () => {
    stopped = worker.stop(100_000);
    await eventually(() => drain.mock.calls.length > 0);
  };
  const run = await submit({ judge: "ollama/judge" });
  await eventually(() => stopped !== undefined);
  await stopped;
  expect(await getRun(server.services, run.id)).toMatchObject({ calls: [{ status: "completed" }] });
  await startWorker();
  expect((await finished(run)).calls).toHaveLength(2);
});

it("refuses the writes of a worker whose job has gone to another", async () => {
  const { queues, database } = server.services;
  const queue = queues.attempts;
  const { id } = await submit({});
  const [stale] = await queue.take(1);
  await leaseAttempts(database.prisma, [stale]);
  await queue.giveBack([stale]);
  const [current] = await queue.take(1);
  expect(await leaseAttempts(database.prisma, [current])).toHaveLength(1);
  expect(await leaseAttempts(database.prisma, [stale])).toEqual([]);
  const ending = (job, reason) => ({
    ...job,
    sequence: 0,
    events: [{ type: "ended", ending: { verdict: "failed", reason, cause: null, draft: null } }],
  });
  expect(
    await commitBatches(server.services, [ending(stale, "stale"), ending(current, "current")]),
  ).toMatchObject([{ held: false }, { held: true }]);
  expect((await getRun(server.services, id)).reason).toBe("current");
  await queue.finish([current]);
});

it("is inconclusive when the provider dies in mid-reply, with every try in the ledger", async () => {
  await startWorker();
  const run = await finished(await submit({ producer: "ollama/dying" }));
  expect(run).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringContaining("Ollama"),
    usage: { calls: 3, unknownCalls: 3 },
  });
});

it("has rollups that equal the ledger", async () => {
  await startWorker();
  await finished(await submit({ judge: "ollama/judge" }));
  const calls = await server.services.database.prisma.call.findMany();
  const sum = (field) => calls.reduce((total, call) => total + (call[field] ?? 0), 0);
  expect((await getOverview(server.services, 1)).usage).toMatchObject({
    calls: calls.length,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    unknownCalls: calls.filter((call) => call.outputTokens === null).length,
    uncostedCalls: calls.filter((call) => call.costUsd === null).length,
  });
});
