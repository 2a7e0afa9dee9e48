import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedAnthropic } from "@crosscheck/providers/testing/scripted-anthropic";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { startScriptedOpenAi } from "@crosscheck/providers/testing/scripted-openai";
import Papa from "papaparse";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { loadPriceBook } from "../models/prices";
import { decideRun } from "../reviews/decide";
import { cancelRun } from "../runs/cancel-runs";
import { createRun, runAgain } from "../runs/create-run";
import { getRunSpending } from "../runs/resume-run";
import { saveProject } from "../team/projects";
import { finishRun, whenFinished } from "../testing/finish-run";
import { eventually, signIn, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { costReportSchema } from "./cost-report-schema";
import { callPageSchema } from "./list-calls";
import { listPrices } from "./list-prices";
import { reconcile, repairRollups } from "./reconcile";

const good = { text: listOf(5), inputTokens: 50, outputTokens: 200 };
const scripts = new Map();
const names = ["writer", "judge", "local", "dated"];
const models = Object.fromEntries(
  names.map((name) => [name, { reply: (request) => scripts.get(name)?.(request) ?? good }]),
);
const inTurn = (name, ...replies) => scripts.set(name, () => replies.shift());

let servers: { url: string; requests: { model: string; truncate?: boolean }[]; close(): Promise<void> }[];
let server: TestServer;
let services: TestServer["services"];
let admin: TestUser;
let worker: Worker;

beforeAll(async () => {
  servers = await Promise.all(
    [startScriptedOllama, startScriptedOpenAi, startScriptedAnthropic].map((start) => start({ models })),
  );
  const [ollama, openai, anthropic] = servers;
  server = await testServer(ollama.url, {
    OPENAI_BASE_URL: openai.url,
    ANTHROPIC_BASE_URL: anthropic.url,
    ANTHROPIC_API_KEY: "key",
  });
  ({ services } = server);
  admin = await server.addUser("admin");
  worker = new Worker(services, 4);
  await worker.start();
});
afterEach(async () => {
  scripts.clear();
  expect(server.errors.splice(0)).toEqual([]);
  expect(Object.values((await reconcile(services.database.prisma)).wrongRows).filter(Boolean)).toEqual([]);
});
afterAll(async () => {
  await worker.stop();
  await services.close();
  await Promise.all(servers.map((one) => one.close()));
});

async function api(method, path, body, status) {
  const session = path === "internal/endpoints" ? await signIn(server, admin) : undefined;
  const response = await server.send(session ? null : admin, method, `/api/${path}`, body, session);
  const text = await response.text();
  expect(status ? response.status === status : response.ok, text).toBe(true);
  return text && JSON.parse(text);
}

let projects = 0;
const newProject = async (name = `Project ${++projects}`) =>
  (await saveProject(services, admin.actor, null, { name })).id;
const request = (input) => ({ task: "List 5 fruits.", producer: "ollama/writer", ...input });
const run = (input) => finishRun(services, admin.actor, request(input));
const rates = (inputPerMillion, outputPerMillion, rest) => ({ inputPerMillion, outputPerMillion, ...rest });
const price = (model, given, from) => api("PUT", "internal/prices", { model, price: given, from });
const limit = (project, budget) => api("PUT", `internal/projects/${project}/budget`, { budget });
const resume = async ({ id }, body) =>
  whenFinished(services, (await api("POST", `v1/runs/${id}/resume`, body)).id);
const costs = async (query) =>
  costReportSchema.parse(await api("GET", `v1/costs?${new URLSearchParams(query)}`));
const calls = async (query) =>
  callPageSchema.parse(await api("GET", `v1/calls?${new URLSearchParams(query)}`));
const requestsTo = (model) => servers[0].requests.filter((sent) => sent.model === model).length;

describe("from the wire to the ledger", () => {
  it.each([
    {
      name: "cached tokens are a part of the input",
      producer: "openai/writer",
      rawUsage: {
        prompt_tokens: 10_000,
        completion_tokens: 500,
        total_tokens: 10_500,
        prompt_tokens_details: { cached_tokens: 8000 },
      },
      rate: rates(2, 8, { cachedPerMillion: 0.5 }),
      booked: { inputTokens: 10_000, cachedTokens: 8000, outputTokens: 500, costUsd: "0.012" },
    },
    {
      name: "Anthropic's cache is counted once",
      producer: "anthropic/writer",
      rawUsage: {
        input_tokens: 100,
        cache_creation_input_tokens: 1000,
        cache_read_input_tokens: 9000,
        output_tokens: 200,
      },
      rate: rates(3, 15, { cacheWritePerMillion: 3.75, cachedPerMillion: 0.3 }),
      booked: { inputTokens: 10_100, cachedTokens: 9000, cacheWriteTokens: 1000, costUsd: "0.00975" },
    },
    {
      name: "an hour's cache costs twice the input",
      producer: "anthropic/writer",
      rawUsage: {
        input_tokens: 100,
        cache_creation_input_tokens: 1000,
        cache_creation: { ephemeral_5m_input_tokens: 400, ephemeral_1h_input_tokens: 600 },
        output_tokens: 200,
      },
      rate: rates(3, 15, { cacheWritePerMillion: 3.75 }),
      booked: { inputTokens: 1100, cacheWriteTokens: 1000, costUsd: "0.0084" },
    },
    {
      name: "Gemini's thinking is billed as output",
      producer: "openai/writer",
      rawUsage: {
        prompt_tokens: 100,
        completion_tokens: 50,
        total_tokens: 550,
        completion_tokens_details: { reasoning_tokens: 400 },
      },
      rate: rates(1, 10),
      booked: { outputTokens: 450, reasoningTokens: 400, costUsd: "0.0046" },
    },
  ])("$name", async ({ producer, rawUsage, rate, booked }) => {
    const project = await newProject();
    await price(producer, rate);
    inTurn("writer", { text: listOf(5), rawUsage });
    await run({ producer, project });
    expect(await calls({ project })).toMatchObject({ items: [{ ...booked, rawUsage }], usage: booked });
  });

  it("leaves an input that Ollama did not count unknown, and says so in the total", async () => {
    const project = await newProject();
    await price("ollama/writer", rates(1, 1));
    inTurn("writer", { ...good, inputTokens: null, outputTokens: 40 });
    await run({ project });
    expect(await calls({ project, reported: false })).toMatchObject({
      items: [{ inputTokens: null, outputTokens: 40, costUsd: null }],
      usage: { outputTokens: 40, unknownCalls: 1, costUsd: null, uncostedCalls: 1, unpricedCalls: 0 },
    });
    expect((await costs({ project, hosted: "openai/gpt-4o-mini" })).hosted.approximateUsd).toBeNull();
  });

  it("books a draft that was stopped as unknown, holds its worst case and repairs it", async () => {
    inTurn("writer", { text: "- A pear\n".repeat(900), ending: "hang" }, good);
    const repaired = await run({ budget: { tokens: 20_000 } });
    expect(repaired).toMatchObject({ verdict: "passed", draft: 2, usage: { unknownCalls: 1 } });
    expect(repaired.calls[0]).toMatchObject({
      status: "cancelled",
      outputTokens: null,
      error: expect.stringContaining("ran far past"),
    });
    const row = await services.database.prisma.call.findUnique({ where: { id: repaired.calls[0].id } });
    expect(row.heldTokens).toBeGreaterThan(4096);
  });

  it("shows a prompt that is too long as the cause, and books what a server that cut it counted", async () => {
    const context = "A few more words of context. ".repeat(1100);
    inTurn(
      "writer",
      { status: 400, error: "the input length exceeds the context length" },
      { ...good, inputTokens: 2050 },
    );
    const [refused, cut] = [await run({ context }), await run({ context, producer: "openai/writer" })];
    expect(servers[0].requests.at(-1).truncate).toBe(false);
    expect(refused).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringContaining("context"),
      usage: { unknownCalls: 1 },
    });
    expect(cut).toMatchObject({ verdict: "inconclusive", calls: [{ status: "failed", inputTokens: 2050 }] });
  });

  it("books a provider's own usage object with its cache, under a bare model name", async () => {
    const project = await newProject();
    const usage = {
      prompt_tokens: 5600,
      completion_tokens: 106,
      prompt_tokens_details: { cached_tokens: 5400 },
    };
    await run({ project, output: listOf(5), producer: "gpt-4o", usage });
    expect((await calls({ project })).items).toMatchObject([{ cachedTokens: 5400, costUsd: "0.00831" }]);
    await expect(run({ project, output: listOf(5), usgae: usage })).rejects.toThrow('"usgae"');
  });

  it("books a given output's usage once, as the client's word", async () => {
    const project = await newProject();
    const given = { project, output: listOf(5), usage: { inputTokens: 1_000_000, outputTokens: 0 } };
    const first = await run({ ...given, producer: "openai/gpt-4o-mini" });
    await whenFinished(services, (await runAgain(services, admin.actor, first.id)).id);
    await run({ ...given, producer: null });
    await run({ ...given, usage: null });
    expect(await calls({ project })).toMatchObject({
      items: [
        { model: "client/unnamed", source: "client", costUsd: null },
        { model: "openai/gpt-4o-mini", source: "client", costUsd: "0.15" },
      ],
      usage: { calls: 2, clientCalls: 2 },
    });
  });
});

describe("endpoints", () => {
  beforeAll(() =>
    api("POST", "internal/endpoints", {
      name: "gate",
      kind: "openai",
      url: servers[1].url,
      vendor: "openai",
      concurrency: 1,
    }),
  );

  it("give their vendor's list price to a model that a client only names", async () => {
    const given = {
      producer: "gate/gpt-4o-mini",
      output: listOf(5),
      usage: { inputTokens: 1_000_000, outputTokens: 0 },
    };
    expect((await run(given)).usage.costUsd).toBe("0.15");
  });

  it("keep their models' list prices while they are down", async () => {
    const gone = await startScriptedOpenAi({ models });
    await api("POST", "internal/endpoints", {
      name: "gone",
      kind: "openai",
      url: gone.url,
      vendor: "openai",
    });
    await gone.close();
    await run({ producer: "gone/gpt-4o", output: listOf(5), usage: { inputTokens: 1, outputTokens: 1 } });
    expect((await listPrices(services)).models.find(({ model }) => model === "gone/gpt-4o")).toMatchObject({
      price: { inputPerMillion: "2.5" },
      own: false,
    });
    const endpoints = [{ name: "work", kind: "openai", url: "https://api.openai.com/v1" }];
    const priceOf = await loadPriceBook({ database: services.database, environment: { endpoints } });
    expect(await priceOf({ id: "work/gpt-4o" })).toMatchObject({ inputPerMillion: "2.5" });
  });

  it("that are full hold up no run on another", async () => {
    scripts.set("judge", () => ({ ending: "hang" }));
    const slow = await Promise.all(
      [1, 2, 3, 4, 5, 6].map(() => createRun(services, admin.actor, request({ producer: "gate/judge" }))),
    );
    expect((await run({})).verdict).toBe("passed");
    for (const { id } of slow) await cancelRun(services, admin.actor, id);
  });
});

describe("budgets", () => {
  it("keep the worst case of a call that timed out at a gateway, so that no retry overshoots", async () => {
    await price("ollama/writer", rates(0, 1000));
    scripts.set("writer", () => ({ status: 504 }));
    expect(await run({ maxOutputTokens: 40, budget: { usd: "0.05" } })).toMatchObject({
      reason: expect.stringContaining("has $0.01 left (with $0.04 held"),
      usage: { calls: 1 },
    });
  });

  it("hold nothing for a call that was answered with an error", async () => {
    const project = await newProject();
    await price("ollama/writer", rates(0, 1000));
    await limit(project, { usd: "1" });
    inTurn("writer", { status: 500 }, { ...good, outputTokens: 30 });
    await run({ project, maxOutputTokens: 40 });
    expect((await costs({ project })).budgets[0].used).toEqual({ usd: "0.03", tokens: 80 });
  });

  it("show what a call without counts holds, name the budget that stopped a run, and release it", async () => {
    const project = await newProject();
    await price("ollama/writer", rates(0, 1000));
    await limit(project, { usd: "0.10" });
    const uncounted = { ...good, inputTokens: null, outputTokens: null };
    inTurn("writer", { ...good, outputTokens: 30 }, uncounted, { ...good, outputTokens: 30 });
    const asked = { project, maxOutputTokens: 40, budget: { usd: "5" } };
    const [, holder, stopped] = [await run(asked), await run(asked), await run(asked)];
    expect(stopped.reason).toContain("has $0.03 left (with $0.04 held for calls without counts)");
    expect(await getRunSpending(services, stopped.id)).toMatchObject({ stoppedBy: "project" });
    expect((await getRunSpending(services, holder.id)).budget.held.usd).toBe("0.04");
    expect((await costs({ project })).budgets).toMatchObject([
      { used: { usd: "0.07" }, held: { usd: "0.04" }, warning: false, stoppedRuns: 1 },
    ]);

    expect(await api("POST", `internal/budgets/${project}/release`, {})).toEqual({ calls: 1 });
    expect(await api("POST", `internal/projects/${project}/resume`, {})).toEqual({ runs: 1 });
    expect((await whenFinished(services, stopped.id)).verdict).toBe("passed");
    expect(await costs({ project })).toMatchObject({
      usage: { costUsd: "0.06", unknownCalls: 1 },
      budgets: [{ used: { usd: "0.06", tokens: 160 }, held: { usd: "0", tokens: 0 }, stoppedRuns: 0 }],
    });
    expect(await api("POST", `internal/budgets/${holder.id}/release`, {})).toEqual({ calls: 0 });
    await api("POST", "internal/budgets/none/release", {}, 404);
  });

  it("never take a failure out of the review queue before a later attempt has a verdict", async () => {
    await price("ollama/writer", rates(0, 1000));
    const short = { ...good, text: listOf(4), outputTokens: 30 };
    inTurn("writer", short, { ending: "hang" }, short, good);
    const failed = await run({ maxOutputTokens: 40, budget: { usd: "0.05" } });
    const open = async () =>
      (
        await services.database.prisma.reviewItem.findMany({
          where: { runId: failed.id, outcome: null, verdict: { not: "passed" } },
        })
      ).map(({ attempt }) => attempt);
    const before = requestsTo("writer");
    await api("POST", `v1/runs/${failed.id}/resume`, { budget: { usd: "0.11" } });
    await eventually(() => requestsTo("writer") > before);
    await cancelRun(services, admin.actor, failed.id);
    expect(await open()).toEqual([1]);
    await resume(failed);
    expect(await open()).toEqual([3]);

    await decideRun(services, admin.actor, failed.id, { outcome: "bad", note: "One more.", sendBack: true });
    expect((await whenFinished(services, failed.id)).reason).toContain("The run's budget");
    expect(await open()).toEqual([4]);
    expect((await resume(failed, { budget: null })).verdict).toBe("passed");
    expect(await open()).toEqual([]);
  });

  it("start two of four calls that can cost $0.04 under a cap of $0.10, across workers", async () => {
    const second = new Worker(services, 4);
    await second.start();
    onTestFinished(() => second.stop());
    const project = await newProject();
    await price("ollama/writer", rates(0, 1000));
    await limit(project, { usd: "0.10" });
    const held = [];
    scripts.set(
      "writer",
      () => new Promise((resolve) => held.push(() => resolve({ ...good, outputTokens: 30 }))),
    );
    const { prisma } = services.database;
    const runs = await Promise.all(
      [1, 2, 3, 4].map(() => createRun(services, admin.actor, request({ project, maxOutputTokens: 40 }))),
    );
    // A run's opened models are stored in the commit that admits its call or makes it wait.
    await eventually(
      async () =>
        held.length >= 2 &&
        (await prisma.event.count({
          where: { runId: { in: runs.map(({ id }) => id) }, type: "models-opened" },
        })) === 4,
    );
    expect(await prisma.call.count({ where: { projectId: project } })).toBe(2);

    scripts.set("writer", () => ({ ...good, outputTokens: 30 }));
    for (const release of held) release();
    const ended = await Promise.all(runs.map(({ id }) => whenFinished(services, id)));
    expect(ended.filter(({ verdict }) => verdict !== "passed")).toMatchObject([
      {
        verdict: "inconclusive",
        reason:
          "The project's monthly budget of $0.10 has $0.01 left, and the next call to ollama/writer could use $0.04",
      },
    ]);
    expect((await costs({ project })).budgets).toMatchObject([
      { used: { usd: "0.09" }, left: { usd: "0.01" }, warning: true },
    ]);
    expect(await prisma.reviewItem.count({ where: { projectId: project, cause: "budget" } })).toBe(0);
  });

  it("stop a run at $0.30, and resuming brings it to $0.68 without buying its draft again", async () => {
    for (const model of ["ollama/writer", "ollama/judge"]) await price(model, rates(0, 1000));
    inTurn("writer", { ...good, outputTokens: 250 });
    inTurn("judge", { text: gradesOf(9), outputTokens: 430 });
    const project = await newProject();
    const stopped = await run({ project, judge: "ollama/judge", maxOutputTokens: 250, budget: { usd: 0.3 } });
    expect(stopped).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringContaining("The run's budget of $0.30 has $0.05 left"),
    });
    const drafts = requestsTo("writer");
    expect(await resume(stopped, {})).toMatchObject({
      attempt: 2,
      verdict: "inconclusive",
      usage: { costUsd: "0.25" },
    });
    expect(await resume(stopped, { budget: null })).toMatchObject({
      attempt: 3,
      verdict: "passed",
      score: 9,
      usage: { calls: 2, costUsd: "0.68" },
    });
    expect(requestsTo("writer")).toBe(drafts);
    expect(await costs({ project })).toMatchObject({
      discarded: { calls: 0 },
      perVerifiedResult: { costUsd: "0.68" },
    });
    await api("POST", `v1/runs/${stopped.id}/resume`, {}, 409);
  });

  it("keep a cancelled call's worst case, and a resumed output stays the given one", async () => {
    const project = await newProject();
    await limit(project, { tokens: 1_000_000 });
    inTurn("judge", { ending: "hang" }, { text: gradesOf(9), inputTokens: 400, outputTokens: 30 });
    const [before, drafts] = [requestsTo("judge"), requestsTo("writer")];
    const made = await createRun(
      services,
      admin.actor,
      request({
        project,
        judge: "ollama/judge",
        output: listOf(5),
        usage: { inputTokens: 1, outputTokens: 2 },
      }),
    );
    await eventually(() => requestsTo("judge") > before);
    await cancelRun(services, admin.actor, made.id);
    const resumed = await resume(made);
    expect(resumed.calls.map(({ source, status }) => `${source} ${status}`)).toEqual([
      "client completed",
      "provider cancelled",
      "provider completed",
    ]);
    expect([resumed.verdict, requestsTo("writer")]).toEqual(["passed", drafts]);
    const { heldTokens } = await services.database.prisma.call.findFirst({
      where: { runId: made.id, status: "cancelled" },
    });
    expect(heldTokens).toBeGreaterThan(1000);
    expect((await costs({ project })).budgets[0].used.tokens).toBe(433 + heldTokens);
  });

  it("do not wait for the call of a worker that has gone silent", async () => {
    const project = await newProject();
    const { id: runId } = await run({ project, output: listOf(5) });
    const { prisma } = services.database;
    const of = {
      runId,
      attempt: 1,
      number: 1,
      projectId: project,
      personId: admin.actor.id,
      purpose: "work",
      draft: 1,
    };
    const call = {
      role: "producer",
      stage: "produce",
      model: "ollama/writer",
      local: true,
      source: "provider",
      pricing: "unpriced",
    };
    await prisma.call.create({ data: { ...of, ...call, heldTokens: 9000, aliveAt: new Date(0) } });
    await limit(project, { tokens: 10_000 });
    expect((await run({ project })).reason).toContain("has 1,000 tokens left");
    expect((await reconcile(prisma)).strandedCalls).toBe(1);
    await prisma.call.deleteMany({ where: { runId } });
  });

  it("in dollars refuse an unpriced model before a run exists, and let a free one pass when spent", async () => {
    const project = await newProject();
    await limit(project, { usd: 0 });
    const { detail } = await api("POST", "v1/runs", request({ project, producer: "ollama/local" }), 422);
    expect(detail).toContain("The project's monthly budget is in dollars, but ollama/local has no price");
    await price("ollama/writer", rates(0, 0));
    expect((await run({ project })).verdict).toBe("passed");
  });
});

describe("prices", () => {
  it("refuse a past day, and can be cancelled only until their day", async () => {
    const model = "ollama/planned";
    const past = { model, price: rates(1, 1), from: "2020-01-01T00:00:00Z" };
    expect((await api("PUT", "internal/prices", past, 422)).detail).toContain("has passed");
    await price(model, rates(1, 1));
    await price(model, rates(9, 9), "2999-01-01T00:00:00Z");
    await price(model, rates(8, 8), "2999-01-01T00:00:00Z");
    const [coming, , inForce] = (await listPrices(services)).changes;
    await api("DELETE", `internal/prices/${inForce.id}`, undefined, 409);
    await api("DELETE", `internal/prices/${coming.id}`);
    expect((await listPrices(services)).models.find((row) => row.model === model)).toMatchObject({
      price: rates("1", "1"),
      coming: null,
    });
  });

  it("leave history alone, wait for their day, and reach earlier calls only when asked", async () => {
    const [project, model] = [await newProject(), "ollama/dated"];
    const booked = async () => (await calls({ project })).items.map(({ costUsd }) => costUsd).reverse();
    await api("POST", "internal/prices/earlier", { model }, 409);
    const first = await run({ project, producer: model });
    await price(model, rates(1000, 1000));
    await price(model, rates(9, 9), "2999-01-01T00:00:00Z");
    await run({ project, producer: model });
    await price(model, rates(2000, 2000));
    expect(await booked()).toEqual([null, "0.25"]);
    expect((await listPrices(services)).models.find((row) => row.model === model)).toMatchObject({
      unpricedCalls: 1,
      coming: { price: rates("9", "9") },
    });

    expect(await api("POST", "internal/prices/earlier", { model })).toEqual({ calls: 1 });
    expect(await booked()).toEqual(["0.5", "0.25"]);
    expect((await api("GET", `v1/runs/${first.id}`)).usage.costUsd).toBe("0.5");
    expect((await costs({ project })).usage).toMatchObject({ costUsd: "0.75", unpricedCalls: 0 });
    expect(
      await services.database.prisma.auditEntry.findMany({ where: { action: "Priced earlier calls" } }),
    ).toMatchObject([{ detail: "ollama/dated: 1 call at $2000 in, $2000 out, in all $0.50" }]);
  });
});

describe("the report", () => {
  it("charges failed runs and thrown-away drafts to the results, also after sending back", async () => {
    const project = await newProject();
    await price("ollama/writer", rates(1000, 1000));
    const short = { ...good, text: listOf(4) };
    inTurn("writer", short, good, short, short, good);
    await run({ project });
    const failed = await run({ project });
    expect(await costs({ project })).toMatchObject({
      usage: { costUsd: "1", passedRuns: 1 },
      discarded: { costUsd: "0.5" },
      perVerifiedResult: { costUsd: "1", tokens: 1000 },
      by: {
        stage: [{ id: "produce", usage: { calls: 2 } }, { id: "repair" }],
        person: [{ name: admin.actor.name }],
      },
    });
    await decideRun(services, admin.actor, failed.id, { outcome: "bad", note: "One more.", sendBack: true });
    await whenFinished(services, failed.id);
    expect(await costs({ project })).toMatchObject({
      discarded: { costUsd: "0.75" },
      perVerifiedResult: { costUsd: "0.625" },
    });
  });

  it("sets estimates against counts, and prices local tokens as a hosted model's", async () => {
    const project = await newProject();
    for (const tokens of [100, 210, 1000]) {
      inTurn("local", good, { text: JSON.stringify({ tokens }), inputTokens: 50, outputTokens: 0 });
      await run({ project, producer: "ollama/local", askTokenEstimate: true });
    }
    expect(await costs({ project, hosted: "openai/gpt-4o-mini" })).toMatchObject({
      usage: { inputTokens: 300, outputTokens: 600, costUsd: null, unpricedCalls: 6 },
      estimates: [
        {
          model: "ollama/local",
          estimates: 3,
          claimedTokens: 1310,
          countedTokens: 600,
          medianError: 0.5,
          withinTenPercent: 1,
        },
      ],
      hosted: { approximateUsd: "0.000405" },
    });
  });

  it("gives no figure of 0 for calls that reported nothing, and says what a figure leaves out", async () => {
    const project = await newProject();
    inTurn("local", { ...good, inputTokens: null, outputTokens: null });
    await run({ project, producer: "ollama/local" });
    expect(await costs({ project, hosted: "openai/gpt-4o-mini" })).toMatchObject({
      perVerifiedResult: { costUsd: null, tokens: null, of: { unknownCalls: 1, uncostedCalls: 1 } },
      hosted: { approximateUsd: null, models: [{ approximateUsd: null }] },
    });
  });

  describe("over many calls", () => {
    let project: string;
    const hour = 3_600_000;
    const start = Date.parse("2025-01-01T00:10Z");
    const times = Array.from({ length: 1100 }, (_, index) => start + Math.floor(index / 2) * 5 * hour);

    beforeAll(async () => {
      project = await newProject('=HYPERLINK("x");+1');
      const { id: runId } = await run({ project, output: listOf(5) });
      const of = {
        runId,
        attempt: 1,
        projectId: project,
        personId: admin.actor.id,
        role: "judge",
        stage: "judge",
        draft: 1,
        model: "lab/m",
        local: false,
      };
      await services.database.prisma.call.createMany({
        data: times.map((at, index) => ({
          ...of,
          ...{
            number: index + 1,
            source: "provider",
            status: "failed",
            pricing: "unpriced",
            inputTokens: index,
            outputTokens: 0,
          },
          ...{ purpose: index % 10 ? "work" : "audit", error: "\n@SUM(A1)\n", startedAt: new Date(at) },
        })),
      });
      expect((await reconcile(services.database.prisma)).wrongRows.series_rollup).toBeGreaterThan(550);
      await repairRollups(services.database);
    });

    it.each(["UTC", "Asia/Kathmandu", "America/Los_Angeles"])(
      "cuts days in %s, and every figure equals its calls",
      async (timeZone) => {
        const scope = { project, timeZone, from: "2025-03-01", to: "2025-04-14" };
        const report = await costs(scope);
        const format = new Intl.DateTimeFormat("sv", { timeZone });
        const within = (from, to) =>
          times.flatMap((at, index) => (format.format(at) >= from && format.format(at) <= to ? index : []));
        const sum = (counts) => counts.reduce((a, b) => a + b, 0);
        expect(report.usage.inputTokens).toBe(sum(within(scope.from, scope.to)));
        expect(report.previous.usage.inputTokens).toBe(sum(within("2025-01-15", "2025-02-28")));
        const days = report.series.map(({ from }) => format.format(new Date(from)));
        expect(report.series.map(({ usage }) => usage.inputTokens)).toEqual(
          days.map((day) => sum(within(day, day))),
        );
        const audits = await calls({ ...scope, purpose: "audit" });
        expect(report.by.purpose.find(({ id }) => id === "audit").usage).toEqual(audits.usage);
        const person = admin.actor.id;
        expect((await calls({ ...scope, person })).usage).toEqual(report.by.person[0].usage);
        expect((await calls({ ...scope, person, purpose: "audit" })).usage).toEqual(audits.usage);
        expect(sum(audits.items.map(({ inputTokens }) => inputTokens))).toBe(audits.usage.inputTokens);
      },
    );

    it("pages and exports each call once, with cells that stay text", async () => {
      const first = await calls({ project, limit: 3 });
      const second = await calls({ project, limit: 3, cursor: first.nextCursor });
      expect([...first.items, ...second.items].map(({ number }) => number)).toEqual([
        1100, 1099, 1098, 1097, 1096, 1095,
      ]);

      const json = await api("GET", `v1/calls/export?format=json&project=${project}`);
      expect(json.map(({ number }) => number)).toEqual(times.map((_, index) => 1100 - index));
      expect(await api("GET", "v1/calls/export?format=json&model=no/such")).toEqual([]);
      const csv = await (await server.send(admin, "GET", `/api/v1/calls/export?project=${project}`)).text();
      const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
      expect(data).toHaveLength(1100);
      expect(data[0]).toMatchObject({
        project: `'=HYPERLINK("x");+1`,
        error: "'\n@SUM(A1)\n",
        source: "provider",
        pricing: "unpriced",
        outputTokens: "0",
        costUsd: "",
      });
    });
  });

  it.each([
    ["costs?from=2026-02-30", "from: Write a date"],
    ["costs?from=2026-03-02&to=2026-03-01", "after its end"],
    ["costs?from=2000-01-01&to=2099-01-01", "limit of ten years"],
    ["costs?timeZone=Mars/Base", "Name a time zone"],
    ["costs?hosted=ollama/local", "no price per token"],
    ["calls?cursor=1", "nextCursor"],
    ["calls?to=yesterday", "to: Write a date"],
    ["calls/export?project=none", "There is no project"],
  ])("refuses %s", async (path, problem) => {
    expect((await api("GET", `v1/${path}`, undefined, 422)).detail).toContain(problem);
  });
});
