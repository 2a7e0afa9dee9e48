import { describe, expect, it } from "vitest";
import { expandSuite } from "../suites/expand-suite";
import { verifyCase } from "../suites/verify-case";
import { listOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers as verifiers } from "../verifiers/built-in-verifiers";
import { runCase } from "./run-case";
import { makeRunSpec, settingsSchema } from "./run-spec";
import { weighedStanding } from "./weigh-tests";

const has = (term, rest = {}) => ({ verifier: "text", options: { contains: [term] }, ...rest });
const unknown = (rest = {}) => ({ verifier: "latency", options: { maxMs: 1 }, ...rest });
const verify = (checks, rest = {}) =>
  verifyCase({ task: "Greet.", output: "Hi there", checks, ...rest }, verifiers);

describe("weights", () => {
  it.each([
    ["every test must pass", [has("Hi"), has("z", { weight: 0.1 })], null, "failed"],
    ["weight 0 never fails", [has("Hi"), has("z", { weight: 0 }), unknown({ weight: 0 })], null, "passed"],
    ["the mean reaches the mark", [has("Hi", { weight: 3 }), has("z")], 0.75, "passed"],
    ["the mean misses it", [has("Hi", { weight: 3 }), has("z")], 0.76, "failed"],
    ["an unknown could turn it", [has("Hi"), has("z"), unknown()], 0.6, "inconclusive"],
    ["an unknown could not save it", [has("Hi"), has("z"), unknown()], 0.7, "failed"],
    ["an unknown could not sink it", [has("Hi"), unknown()], 0.5, "passed"],
    ["a told check is not weighed", [has("Hi"), has("z", { tell: true })], 0, "failed"],
  ])("%s", async (_, checks, passAt, verdict) => {
    const run = await verify(checks, { passAt });
    expect([run.verdict, weighedStanding(run.plan, run.findings)]).toEqual([verdict, verdict]);
  });

  it("never outweighs a demand", async () => {
    const checks = [{ verifier: "item-count", options: { count: 2 }, weight: 9 }];
    const run = await verify(checks, { task: "List 3 fruits.", output: listOf(2), passAt: 0 });
    expect(run).toMatchObject({ verdict: "failed", cause: "item-count" });
    await expect(verify([has("a", { weight: 2, tell: true })])).rejects.toThrow(
      "only hidden tests are weighed",
    );
  });

  it("names the test that failed in a pass", async () => {
    const { reason, findings } = await verify([has("Hi"), has("z")], { passAt: 0.5 });
    expect(reason).toBe(
      'The tests scored 0.5, and a pass needs 0.5. It passed although 1 test did not: Asked for a text with "z", gave a text without "z". Verified: a text with "Hi"; not judged',
    );
    expect(findings.filter(({ status }) => status === "failed")).toHaveLength(1);
  });
});

describe("not", () => {
  it.each([
    [has("z"), "passed", 'Verified: a text without "z"'],
    [has("Hi"), "failed", 'Asked for a text without "Hi", gave a text with "Hi"'],
    [{ verifier: "json" }, "passed", "anything but valid JSON"],
    [{ verifier: "keywords", options: { terms: ["Hi", "z"] } }, "passed", "anything but"],
    [{ verifier: "refusal" }, "failed", "Asked for anything but"],
    [unknown(), "inconclusive", "unknown"],
  ])("turns %j", async (check, verdict, reason) => {
    const run = await verify([{ ...check, not: true }]);
    expect(run).toMatchObject({ verdict, reason: expect.stringContaining(reason) });
  });

  it("leaves the reply as the deliverable when a file must not be there", async () => {
    const absent = { verifier: "file", options: { path: "a.md" }, not: true };
    expect((await verify([absent, has("Hi")], { files: {} })).verdict).toBe("passed");
  });
});

it("reads the reply as it came where a check is raw, and knows the calls' time and cost", async () => {
  const checks = [
    { verifier: "text", options: { equals: "<think>Hm</think> Hi\n" }, raw: true },
    has("Hm", { not: true }),
    { verifier: "latency", options: { maxMs: 0 } },
    { verifier: "cost", options: { maxUsd: 0.0002 } },
  ];
  const choices = { producer: "test/a", judge: null, settings: settingsSchema.parse({}) };
  const { state } = await runCase(makeRunSpec({ task: "Greet.", checks }, choices, verifiers), {
    verifiers,
    openModel: async () => scriptedModel("test/a", ["<think>Hm</think> Hi\n"]),
    priceOf: () => ({ inputPerMillion: "1", outputPerMillion: "1" }),
    clock: { now: () => 0 },
  });
  const faults = state.drafts[0].verification.findings.filter(({ status }) => status !== "passed");
  expect(faults).toMatchObject([{ verifier: "cost", observed: "0.0003" }]);
});

it("adds a suite's check to a case's where either says so", () => {
  const suite = { checks: [has("a", { add: true }), has("b")], passAt: 0.5 };
  const cases = [[has("c")], [has("d", { add: true })]].map((checks) => ({ task: "Greet.", checks }));
  const filled = expandSuite({ ...suite, cases }, verifiers);
  expect(filled.map(({ checks }) => checks.map(({ options }) => options.contains).join())).toEqual([
    "a,c",
    "a,b,d",
  ]);
  expect(filled[0].passAt).toBe(0.5);
});
