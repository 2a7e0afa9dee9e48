import { describe, expect, it } from "vitest";
import { memoryWorkspace } from "../case/memory-workspace";
import { unknownUsage } from "../models/model";
import { ModelError } from "../models/model-error";
import { presentRun } from "../run/present-run";
import { runPipeline } from "../run/run-pipeline";
import { makeRunSpec, settingsSchema } from "../run/run-spec";
import { foldEvents } from "../run/run-state";
import { gradesOf, listOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { budgetSchema, budgetStatus } from "./budget";
import { MemoryBudget, memoryGuard } from "./memory-guard";
import { freePrice } from "./price";
import { worstCaseOf } from "./worst-case";

const aThousandth = { inputPerMillion: "1000", outputPerMillion: "1000" };
const outputOnly = { inputPerMillion: "0", outputPerMillion: "1000" };
const using = (text, inputTokens, outputTokens) => ({
  text,
  usage: { ...unknownUsage, inputTokens, outputTokens },
});
const busy = (retryAfterMs) =>
  new ModelError("busy", "Too many requests.", { retryable: true, refused: true, retryAfterMs });
const budgetOf = (limit, onWarning) => new MemoryBudget("The run's budget", limit, onWarning);

async function go({ produce, judge, price = null, budget, maxOutputTokens, spending, clock, producer }) {
  const models = [
    producer ?? scriptedModel("test/producer", produce),
    judge && scriptedModel("test/judge", judge),
  ];
  const spec = makeRunSpec(
    { task: "List 5 fruits." },
    {
      producer: "test/producer",
      judge: judge ? "test/judge" : null,
      settings: settingsSchema.parse({ maxOutputTokens }),
      spending,
    },
    builtInVerifiers,
  );
  const [events, waits] = [[], []];
  for await (const event of runPipeline(spec, {
    verifiers: builtInVerifiers,
    openModel: async (id) => models.find((model) => model?.info.id === id),
    workspace: memoryWorkspace(),
    priceOf: () => price,
    guard: budget && memoryGuard([budget]),
    clock: clock ?? { now: () => 0, sleep: async (time) => void waits.push(time) },
    signal: new AbortController().signal,
  }))
    if (event.type !== "text") events.push(event);
  const state = foldEvents(events);
  return {
    ...presentRun({ id: "1", caseId: null }, spec, state),
    cause: state.ending.cause,
    waits,
    requests: models[0].requests,
  };
}

describe("the ledger of one run", () => {
  it("has five rows and 1,200 tokens for two drafts and three judge calls, one of them unreadable", async () => {
    const run = await go({
      produce: [using(listOf(5), 100, 200), using(listOf(5, "keep for a week"), 100, 200)],
      judge: [using("I cannot say.", 150, 50), using(gradesOf(6), 150, 50), using(gradesOf(9), 150, 50)],
    });
    expect(run.calls.map(({ stage }) => stage)).toEqual(["produce", "judge", "judge", "revise", "judge"]);
    expect(run.usage.inputTokens + run.usage.outputTokens).toBe(1200);
  });

  it("books the counts that a failed call reported", async () => {
    const usage = { ...unknownUsage, inputTokens: 2050, outputTokens: 10 };
    const cut = new ModelError("context-overflow", "The prompt was cut.", { retryable: false, usage });
    const run = await go({ produce: [cut], price: aThousandth });
    expect(run.calls).toMatchObject([{ status: "failed", inputTokens: 2050, costUsd: "2.06" }]);
  });

  it("knows that a free call cost nothing, although it has no counts", async () => {
    const run = await go({ produce: [using(listOf(5), null, null)], price: freePrice });
    expect(run.usage).toMatchObject({ unknownCalls: 1, costUsd: "0", uncostedCalls: 0 });
  });

  it("compares an estimate with the count in a call of its own, and books only counts", async () => {
    const run = await go({
      produce: [using(listOf(5), 50, 200), using('{"tokens": 1500}', 260, 7)],
      spending: { askTokenEstimate: true },
    });
    expect(run).toMatchObject({
      verdict: "passed",
      output: listOf(5),
      usage: { calls: 2, outputTokens: 207 },
    });
    expect(run.claims).toMatchObject([{ kind: "tokens", claimed: 1500, observed: 200, holds: false }]);
  });

  it.each([
    ["No idea."],
    [listOf(5)],
    ['{"tokens": -5}'],
    [new ModelError("rejected", "No.", { retryable: false })],
  ])("keeps the draft when the estimate is %s", async (answer) => {
    const run = await go({ produce: [listOf(5), answer], spending: { askTokenEstimate: true } });
    expect(run).toMatchObject({ verdict: "passed", claims: [] });
  });
});

describe("retries", () => {
  it.each([
    ["back off", null, [500, 2000]],
    ["wait as long as the provider asks", 7000, [7000, 7000, 8000, 30_000]],
    ["do not wait an hour", 3_600_000, []],
  ])("%s, and each try is a row", async (_, retryAfterMs, waits) => {
    const run = await go({ produce: Array(9).fill(busy(retryAfterMs)) });
    expect(run).toMatchObject({
      verdict: "inconclusive",
      waits,
      usage: { calls: waits.length + 1, unknownCalls: waits.length + 1 },
    });
  });

  it("free the endpoint's place before they wait", async () => {
    const steps = [];
    const admit = async () => steps.push("take") && (() => steps.push("free"));
    const producer = { ...scriptedModel("test/producer", [busy(null), listOf(5)]), admit };
    await go({ producer, clock: { now: () => 0, sleep: async () => steps.push("wait") } });
    expect(steps).toEqual(["take", "free", "wait", "take", "free"]);
  });
});

describe("budgets", () => {
  const script = {
    produce: [using(listOf(5), 50, 200)],
    judge: [using(gradesOf(9), 400, 30)],
    price: aThousandth,
  };

  it("cost $0.68 for 250 and 430 tokens at $0.001, which a cap of $0.30 stops", async () => {
    expect((await go(script)).usage.costUsd).toBe("0.68");
    const capped = await go({ ...script, budget: budgetOf({ usd: "0.3" }) });
    expect(capped).toMatchObject({ verdict: "inconclusive", cause: "budget", calls: [] });
    expect(capped.reason).toMatch(
      /^The run's budget of \$0\.30 has \$0\.30 left, and the next call to test\/producer could use \$4\./,
    );
  });

  it("start two of four calls that can cost $0.04 under a cap of $0.10, and let the rest wait", async () => {
    const budget = budgetOf({ usd: "0.1" });
    const gate = {};
    gate.promise = new Promise((resolve) => Object.assign(gate, { resolve }));
    let started = 0;
    const producer = {
      ...scriptedModel("test/producer", []),
      async *chat(...given) {
        started++;
        await gate.promise;
        return yield* scriptedModel("test/producer", [using(listOf(5), 50, 10)]).chat(...given);
      },
    };
    const runs = [1, 2, 3, 4].map(() => go({ producer, price: outputOnly, maxOutputTokens: 40, budget }));
    await expect.poll(() => budget.waiters.size, { timeout: 50_000 }).toBe(2);
    expect(started).toBe(2);
    gate.resolve();
    expect((await Promise.all(runs)).map(({ verdict }) => verdict)).toEqual(Array(4).fill("passed"));
    expect([budget.used.usd, budget.reserved.usd]).toEqual(["0.04", "0"]);
  });

  it("keep the worst case of a call that broke off, and give back that of one that was refused", async () => {
    const budget = budgetOf({ usd: "1" });
    const broken = new ModelError("server-error", "The reply could not be read.", { retryable: true });
    await go({
      produce: [busy(null), broken, using(listOf(5), 50, 10)],
      price: outputOnly,
      maxOutputTokens: 40,
      budget,
    });
    expect([budget.used.usd, budget.held.usd]).toEqual(["0.05", "0.04"]);
  });

  it.each([
    [{ usd: "100", tokens: 1000 }, { usd: "0.11", tokens: 990 }, "tokens"],
    [{ usd: "1", tokens: 1000 }, { usd: "0.9", tokens: 10 }, "usd"],
    [{ usd: "1", tokens: 0 }, { usd: "0.5", tokens: 0 }, "tokens"],
    [{ usd: "0", tokens: 1000 }, { usd: "0", tokens: 10 }, "usd"],
    [{ tokens: 1000 }, { usd: "0", tokens: 0 }, "tokens"],
    [{ usd: "1" }, { usd: "0", tokens: 5 }, "usd"],
  ])("of %j with %j used are bound by %s", (limit, used, binds) => {
    expect(budgetStatus(limit, used).binds).toBe(binds);
  });

  it("refuse dollars over an unpriced model, and never stop a free one", async () => {
    const unpriced = await go({ produce: [listOf(5)], budget: budgetOf({ usd: "5" }) });
    expect(unpriced).toMatchObject({
      calls: [],
      reason: expect.stringContaining("in dollars, but test/producer has no price"),
    });
    const overspent = Object.assign(budgetOf({ usd: "1" }), { used: { usd: "2", tokens: 0 } });
    expect((await go({ produce: [listOf(5)], price: freePrice, budget: overspent })).verdict).toBe("passed");
  });

  it("hold an unpriced model to tokens, and warn once at 80%", async () => {
    const warnings = [];
    const budget = budgetOf({ tokens: 10_000 }, ({ share }) => warnings.push(share));
    const verdicts = [];
    for (const tokens of [7999, 1, 1900, 1])
      verdicts.push(
        (await go({ produce: [using(listOf(5), tokens, 0)], maxOutputTokens: 10, budget })).verdict,
      );
    expect(verdicts).toEqual(["passed", "passed", "passed", "inconclusive"]);
    expect(warnings).toEqual([0.8]);
  });

  it("end a call that is priced by the hour when the time set aside is over", async () => {
    let now = 0;
    const clock = {
      now: () => now,
      async sleep(time) {
        await new Promise(setImmediate);
        now += time;
      },
    };
    const run = await go({
      produce: ["hang"],
      price: { perHour: "3.6" },
      maxOutputTokens: 720,
      budget: budgetOf({ usd: "0.3" }),
      clock,
    });
    expect(run).toMatchObject({
      cause: "budget",
      reason: expect.stringContaining("after the 5 minutes"),
      usage: { costUsd: "0.299" },
    });
  });

  it("set aside the dearest rate that a prompt can reach, and no more input than the window holds", () => {
    const tier = { above: 2000, inputPerMillion: "6", outputPerMillion: "30" };
    const price = { inputPerMillion: "3", cacheWritePerMillion: "4", outputPerMillion: "15", tiers: [tier] };
    const request = { messages: [{ role: "user", content: "字".repeat(2000) }], maxOutputTokens: 100 };
    expect(worstCaseOf(request, { contextTokens: 1000 }, price)).toEqual({ usd: "0.0055", tokens: 1100 });
    expect(worstCaseOf(request, { contextTokens: 5000 }, price)).toEqual({ usd: "0.033", tokens: 5100 });
  });

  it("take dollars as text or as a number, and go by the tighter limit", () => {
    const limit = budgetSchema.parse({ usd: 0.5, tokens: 100 });
    expect(budgetStatus(limit, { usd: "0.1", tokens: 120 })).toMatchObject({
      left: { usd: "0.4", tokens: 0 },
      share: 1.2,
    });
  });

  it.each([{}, { usd: -1 }, { usd: "1,5" }, { tokens: 1.5 }, { dollars: 1 }])("refuse %j", (budget) => {
    expect(budgetSchema.safeParse(budget).success).toBe(false);
  });
});
