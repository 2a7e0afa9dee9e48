import { systemClock } from "@crosscheck/core/clock";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { type ScriptedOllama, startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import Big from "big.js";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { loadPriceBook, setPrice } from "../models/prices";
import { groupCommit } from "../platform/group-commit";
import { cancelRun } from "../runs/cancel-runs";
import { createRun } from "../runs/create-run";
import { resumeRuns } from "../runs/resume-runs";
import { type TestServer, type TestUser, testServer } from "../testing/test-server";
import { ActiveAttempt } from "../worker/active-attempt";
import { executeAttempt } from "../worker/execute-attempt";
import { type Commit, commitBatches, leaseAttempts } from "../worker/leases";
import { listCalls } from "./list-calls";
import { reconcile } from "./reconcile";

const count = fc.integer({ min: 1, max: 200 });
const turn = fc.record({
  kind: fc.constantFrom(
    "good",
    "good",
    "weak",
    "weak",
    "junk",
    "uncounted",
    "busy",
    "dropped",
    "stopped",
    "cancelled",
  ),
  inputTokens: count,
  outputTokens: count,
});
const story = fc.record({
  turns: fc.array(turn, { maxLength: 7, size: "max" }),
  /** What happens to each commit: the worker may die before it, or after it without hearing of it. */
  commits: fc.array(fc.constantFrom("fine", "fine", "fine", "dies before", "dies after"), {
    maxLength: 8,
    size: "max",
  }),
});

const stories = new Map();
const met = new Set();
let ollama: ScriptedOllama;
let server: TestServer;
let actor: TestUser["actor"];
let commit: Commit;

/** Answers a run's next turn, and notes under the call's own row what it reported. */
async function reply({ model, messages }) {
  const run = stories.get(/case (\d+)/.exec(JSON.stringify(messages))[1]);
  const pending = await server.services.database.prisma.call.findMany({
    where: { runId: run.id, status: "pending" },
  });
  const { kind, ...counts } = run.turns.shift() ?? { kind: "good", inputTokens: 7, outputTokens: 9 };
  const report = { good: counts, weak: counts, junk: counts, uncounted: { ...counts, inputTokens: null } }[
    kind
  ];
  run.requests.push({ rows: pending.map(({ attempt, number }) => `${attempt}.${number}`), report });
  met.add(kind);
  if (kind === "busy") return { status: 503, error: "server busy" };
  if (kind === "dropped") return { text: "1. App", ending: "drop" };
  if (kind === "cancelled") await cancelRun(server.services, actor, run.id);
  if (!report) {
    run.active.suspend();
    return { ending: "hang" };
  }
  const work =
    model === "judge"
      ? gradesOf(kind === "weak" ? 5 : 9)
      : listOf(kind === "weak" ? 4 : 5, `keep ${counts.inputTokens} days`);
  return { text: kind === "junk" ? "I cannot say." : work, ...report };
}

beforeAll(async () => {
  vi.spyOn(systemClock, "sleep").mockResolvedValue();
  ollama = await startScriptedOllama({ models: { writer: { reply }, judge: { reply } } });
  server = await testServer(ollama.url);
  ({ actor } = await server.addUser("admin"));
  commit = groupCommit((batches) => commitBatches(server.services, batches));
  await setPrice(server.services, actor, {
    model: "ollama/writer",
    price: { inputPerMillion: "0.1", outputPerMillion: "0.7" },
  });
});
afterAll(async () => {
  await server.services.close();
  await ollama.close();
});

/** Delivers an attempt again and again, as the queue would, until it has ended. */
async function workOn(run, attempt) {
  const { services } = server;
  const priceOf = await loadPriceBook(services);
  const unreliable = async (batch) => {
    const fate = run.commits.shift() ?? "fine";
    met.add(fate);
    const result = fate === "dies before" ? null : await commit(batch);
    if (fate === "fine") return result;
    run.crashes++;
    throw "crash";
  };
  for (let lease = 0; ; lease++) {
    const [claim] = await leaseAttempts(services.database.prisma, [
      { id: "job", runId: run.id, attempt, lease },
    ]);
    if (!claim) return;
    run.active = new ActiveAttempt(services.notices, claim.job);
    await executeAttempt(services, {
      ...claim,
      priceOf,
      openModel: services.providers.open,
      attempt: run.active,
      commit: unreliable,
    }).catch((error) => expect(error).toBe("crash"));
  }
}

async function play({ turns, commits }) {
  const run = { turns: [...turns], commits: [...commits], requests: [], crashes: 0 };
  const tag = String(stories.set(String(stories.size), run).size - 1);
  const request = {
    task: `List 5 fruits for case ${tag}.`,
    producer: "ollama/writer",
    judge: "ollama/judge",
  };
  ({ id: run.id } = await createRun(server.services, actor, request));
  await workOn(run, 1);
  const resumed = await server.services.database.prisma.$transaction((tx) =>
    resumeRuns(server.services, tx, [run.id]),
  );
  if (resumed.length > 0) await workOn(run, 2);

  const rows = await server.services.database.prisma.call.findMany({ where: { runId: run.id } });
  const reports = new Map(run.requests.map(({ rows: [row], report }) => [row, report]));
  // Every request had a row of its own before it was sent. A row has no request only if the worker died first.
  expect(run.requests.map((asked) => asked.rows.length)).toEqual(Array(reports.size).fill(1));
  let lost = rows.length - reports.size;
  for (const { attempt, number, status, model, inputTokens, outputTokens, costUsd } of rows) {
    const report = reports.get(`${attempt}.${number}`);
    if (status === "completed") expect({ inputTokens, outputTokens }).toEqual(report);
    else expect([inputTokens, outputTokens, status === "pending"]).toEqual([null, null, false]);
    if (report && status !== "completed") lost++;
    const priced = model === "ollama/writer" && inputTokens !== null;
    expect(costUsd?.toFixed() ?? null).toBe(
      priced ? new Big(inputTokens + 7 * outputTokens).div(1e7).toFixed() : null,
    );
  }
  expect(lost).toBeLessThanOrEqual(run.crashes);
}

it("books what the server reported and marks every other call unknown, through retries, aborts and crashes", async () => {
  const { prisma } = server.services.database;
  const holds = fc.asyncProperty(fc.array(story, { minLength: 10, maxLength: 10 }), async (runs) => {
    await Promise.all(runs.map(play));
    expect(await reconcile(prisma)).toMatchObject({
      strandedCalls: 0,
      wrongRows: { usage_rollup: 0, person_rollup: 0, series_rollup: 0, account_rollup: 0 },
    });
    const { _count, _sum } = await prisma.call.aggregate({
      _count: { _all: true, inputTokens: true },
      _sum: { inputTokens: true, outputTokens: true, costUsd: true },
    });
    expect((await listCalls(server.services, {})).usage).toMatchObject({
      ..._sum,
      costUsd: _sum.costUsd.toFixed(),
      calls: _count._all,
      unknownCalls: _count._all - _count.inputTokens,
      passedRuns: await prisma.run.count({ where: { verdict: "passed" } }),
    });
  });
  await fc.assert(holds, { seed: 20_260_301, numRuns: 5, endOnFailure: true });
  expect(met.size).toBe(11);
  expect(server.errors).toEqual([]);
}, 120_000);
