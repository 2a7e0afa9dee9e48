import { describe, expect, it } from "vitest";
import { memoryWorkspace } from "../case/memory-workspace";
import { ModelError } from "../models/model-error";
import { memoryPlannerCache } from "../planner/planner-cache";
import { gradesOf, listOf, proposalsOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { compareRows } from "./compare-rows";
import { presentRun } from "./present-run";
import { runPipeline } from "./run-pipeline";
import { makeRunSpec, settingsSchema } from "./run-spec";
import { foldEvents } from "./run-state";

const german = "Nenne 5 Früchte";
const sorted = "List 5 fruits in alphabetical order.";
const five = proposalsOf([{ check: "items", number: 5 }]);
const model = (name, turns) => scriptedModel(`test/${name}`, turns);
const answering = (answer, quote = "1. Apples") =>
  JSON.stringify({ ...JSON.parse(gradesOf(9)), "demand 2": { quote, reason: "Kiwis stand first.", answer } });

async function go(input, { producer, judge, planner, panel = [], change = (spec) => spec, ...rest }) {
  const [judgeId = null, ...others] = [judge, ...panel].flatMap((one) => one?.info.id ?? []);
  const choices = {
    producer: producer?.info.id ?? null,
    judge: judgeId,
    panel: others,
    planner: planner?.info.id,
  };
  const spec = change(
    makeRunSpec(input, { ...choices, settings: settingsSchema.parse({}) }, builtInVerifiers),
  );
  const events = [];
  for await (const event of runPipeline(spec, {
    verifiers: builtInVerifiers,
    openModel: async (id) => [producer, judge, planner, ...panel].find((one) => one?.info.id === id),
    workspace: memoryWorkspace(),
    priceOf: () => null,
    clock: { now: () => 0, sleep: async () => {} },
    signal: new AbortController().signal,
    ...rest,
  }))
    if (event.type !== "text") events.push(event);
  return presentRun({ id: "1", caseId: null }, spec, foldEvents(events));
}

describe("the planner", () => {
  it("has code measure what the rules could not read, and never sees the answer", async () => {
    const planner = model("planner", [five]);
    const run = await go({ task: german, output: listOf(4) }, { planner });
    expect(run).toMatchObject({ verdict: "failed", cause: "item-count", planner: "test/planner" });
    expect(run.calls).toMatchObject([{ role: "planner", stage: "plan", model: "test/planner" }]);
    expect(JSON.stringify(planner.requests)).not.toContain("Apples");
  });

  it("is the judge by default, and its check drives a repair", async () => {
    const models = {
      producer: model("producer", [listOf(4), listOf(5)]),
      judge: model("judge", [five, gradesOf(9)]),
    };
    const run = await go({ task: german }, models);
    expect(run.calls.map(({ stage }) => stage)).toEqual(["plan", "produce", "repair", "judge"]);
    expect(run).toMatchObject({ verdict: "passed", demands: [{ checkedBy: "code" }] });
  });

  it("can name the file that is delivered", async () => {
    const models = {
      producer: model("producer", [listOf(5)]),
      planner: model("planner", [proposalsOf([{ check: "file" }])]),
    };
    const run = await go({ task: "Guarda unas frutas en frutas.md" }, models);
    expect(run).toMatchObject({ verdict: "passed", files: [{ path: "frutas.md" }] });
  });

  it.each(["List 5 fruits.", sorted])("is not asked about %j, where it could add nothing", async (task) => {
    expect((await go({ task, output: listOf(5) }, { planner: model("planner", []) })).calls).toEqual([]);
  });

  it("leaves the demands open with a broken reply", async () => {
    const run = await go({ task: german, output: listOf(5) }, { planner: model("planner", ["Äpfel"]) });
    expect(run).toMatchObject({
      cause: "unchecked",
      warnings: [expect.stringContaining("could not be used")],
    });
  });

  it("is not advised again once it has left part of a demand", async () => {
    const task = "Nenne 5 Früchte in alphabetischer Reihenfolge";
    const run = await go({ task, output: listOf(5) }, { planner: model("planner", [five]) });
    expect(run.reason).toBe(`Nothing checked "${task}": add a check for it or a judge, or waive it`);
    expect(compareRows(run.plan, run).rows.map(({ measured }) => measured)).toEqual([
      "5 items",
      "checked only in part",
    ]);
  });

  it("is broken machinery when it is down, and a failure that was found still stands", async () => {
    const down = () => ({
      planner: model("planner", [new ModelError("unreachable", "Down.", { retryable: false })]),
    });
    expect((await go({ task: german, output: listOf(5) }, down())).cause).toBe("unreachable");
    expect((await go({ task: german, output: "" }, down())).verdict).toBe("failed");
  });

  it("is asked once by runs that share their readings, and again after a call that failed", async () => {
    const planner = model("planner", [new ModelError("unreachable", "Down.", { retryable: false }), five]);
    const shared = { planner, plannerCache: memoryPlannerCache() };
    const runs = await Promise.all(
      [5, 5, 5, 4].map((count) => go({ task: german, output: listOf(count) }, shared)),
    );
    expect(runs.map(({ verdict }) => verdict)).toEqual(["inconclusive", "passed", "passed", "failed"]);
    expect(planner.requests).toHaveLength(2);
  });
});

it("finds the demands of a run that was stored without them", async () => {
  const change = ({ plan: { demands: _, ...plan }, ...spec }) => ({ ...spec, plan });
  expect((await go({ task: sorted, output: listOf(5) }, { change })).cause).toBe("unchecked");
});

describe("the judge", () => {
  const given = { task: sorted, output: listOf(5) };

  it("covers a demand with a yes and a real quote", async () => {
    const judge = model("judge", [answering("yes")]);
    const run = await go(given, { judge });
    expect(run).toMatchObject({
      verdict: "passed",
      demands: [{ checkedBy: "code" }, { checkedBy: "judge" }],
    });
    expect(judge.requests[0].messages[1].content).toContain("demand 2: in alphabetical order");
    expect(judge.requests[0].schema.required).toContain("demand 2");
  });

  it("fails the draft with a no, which goes into the revision", async () => {
    const producer = model("producer", [listOf(5), listOf(5, "are good")]);
    const run = await go(
      { task: sorted },
      { producer, judge: model("judge", [answering("no", ""), answering("yes")]) },
    );
    expect(producer.requests[1].messages.at(-1).content).toContain(
      '"in alphabetical order" is not met: Kiwis stand first.',
    );
    expect(run).toMatchObject({ verdict: "passed", draft: 2 });
    expect(await go(given, { judge: model("judge", [answering("no")]) })).toMatchObject({
      verdict: "failed",
      reason: 'The judge found "in alphabetical order" not met',
    });
  });

  it.each([
    ["no answer", [gradesOf(9)], "unchecked"],
    ["a yes that quotes nothing", [answering("yes", ""), answering("yes", "")], "unchecked"],
    [
      "a yes with an invented quote",
      [answering("yes", "Mangoes come next"), answering("yes", "Mangoes come next")],
      "judge-evidence",
    ],
  ])("earns no pass with %s", async (_, turns, cause) => {
    const judge = model("judge", turns);
    expect(await go(given, { judge })).toMatchObject({
      verdict: "inconclusive",
      cause,
      demands: [{}, { checkedBy: null }],
    });
    expect(judge.requests).toHaveLength(turns.length);
  });

  it.each([
    [answering("yes"), null],
    [answering("no"), "panel-split"],
    [gradesOf(9), "unchecked"],
  ])("needs every yes of a panel", async (second, cause) => {
    const run = await go(given, {
      judge: model("judge", [answering("yes")]),
      panel: [model("other", [second])],
    });
    expect(run.cause).toBe(cause);
  });
});
