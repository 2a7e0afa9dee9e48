import { describe, expect, it } from "vitest";
import { memoryWorkspace } from "../case/memory-workspace";
import { caseOfRun } from "../suites/case-of-run";
import { gradesOf, listOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { presentRun } from "./present-run";
import { runPipeline } from "./run-pipeline";
import { makeRunSpec, settingsSchema } from "./run-spec";
import { foldEvents } from "./run-state";

async function go(input, { produce, grades, tools = false, asIs, history = [], alter = (spec) => spec }) {
  const producer = scriptedModel("test/producer", produce, { tools });
  const judge = scriptedModel("test/judge", grades ?? []);
  const choices = {
    producer: "test/producer",
    judge: grades ? "test/judge" : null,
    settings: settingsSchema.parse({}),
    asIs,
  };
  const spec = alter(makeRunSpec(input, choices, builtInVerifiers));
  const environment = {
    verifiers: builtInVerifiers,
    openModel: async (id) => (id === "test/judge" ? judge : producer),
    workspace: memoryWorkspace(),
    priceOf: () => null,
    clock: { now: () => 0, sleep: async () => {} },
    signal: new AbortController().signal,
  };
  const events = [...history];
  for await (const event of runPipeline(spec, environment, history))
    if (event.type !== "text") events.push(event);
  const run = presentRun({ id: "1", caseId: null }, spec, foldEvents(events));
  return { spec, run, asked: producer.requests, judged: judge.requests };
}

const task = "List 5 fruits.";
const mango = { verifier: "regex", options: { pattern: "Mango" } };
const previous = {
  number: 0,
  stage: "produce",
  reply: listOf(5),
  thinking: "",
  files: [],
  stop: "finished",
  usage: {},
};

describe("the producer never learns of the expected answer", () => {
  const told = [{ verifier: "expected", tell: true }];
  it.each([
    ["in a repair", { produce: [listOf(4), listOf(5)] }],
    ["in a revision", { produce: [listOf(5), listOf(5, "are sweet")], grades: [gradesOf(5), gradesOf(9)] }],
    [
      "after a send-back",
      { produce: [listOf(5)], history: [{ type: "sent-back", notes: ["Again."], previous }] },
    ],
  ])("%s", async (_, script) => {
    const plain = await go({ task }, script);
    const tested = await go({ task, expected: { fruit: "Mango" }, checks: told }, script);
    expect(tested.asked).toEqual(plain.asked);
    expect(tested.run).toMatchObject({ verdict: "failed", cause: "expected" });
  });
});

describe("the models are sent the same with a failing test as without it", () => {
  it.each([
    ["in the prompt", task, mango, { produce: [listOf(5)] }],
    ["in a repair", task, mango, { produce: [listOf(4), listOf(5)] }],
    [
      "through a judge",
      task,
      mango,
      { produce: [listOf(5), listOf(5, "are sweet")], grades: [gradesOf(5), gradesOf(9)] },
    ],
    [
      "after a send-back",
      task,
      mango,
      { produce: [listOf(5)], history: [{ type: "sent-back", notes: ["Again."], previous }] },
    ],
    [
      "in the guidance",
      "Tell me of fruit.",
      { verifier: "item-count", options: { count: 7 } },
      { produce: [listOf(5)] },
    ],
  ])("%s", async (_, task, check, script) => {
    const [plain, tested] = [await go({ task }, script), await go({ task, checks: [check] }, script)];
    expect(tested.asked).toEqual(plain.asked);
    expect(tested.judged).toEqual(plain.judged);
    expect(tested.run.verdict).toBe("failed");
  });
});

it.each([true, false])(
  "keeps a path that only a test names from both models, with tools: %s",
  async (tools) => {
    const script = {
      produce: [listOf(5), listOf(5, "are sweet")],
      grades: [gradesOf(5), gradesOf(9)],
      tools,
    };
    const checks = [{ verifier: "file", options: { path: "secret.md" } }];
    const [plain, tested] = [await go({ task }, script), await go({ task, checks }, script)];
    expect(tested.asked).toEqual(plain.asked);
    expect(JSON.stringify(tested.judged)).not.toMatch(/secret|file/);
    expect(tested.run).toMatchObject({ verdict: "failed", cause: "file", files: [] });
  },
);

it("hides what another check finds only because of a test", async () => {
  const count = (noun) => ({ verifier: "item-count", options: { min: 5, noun } });
  const { run, judged } = await go(
    { task: "Tell me of fruit.", checks: [count("secrets"), { ...count("fruits"), tell: true }] },
    { produce: [listOf(5)], grades: [gradesOf(9)] },
  );
  expect(run.reason).toContain("counted for secrets");
  expect(JSON.stringify(judged)).not.toContain("secrets");
});

it("does not choose the delivered draft by a test", async () => {
  const { run } = await go(
    { task, checks: [mango] },
    { produce: [listOf(5, "go with Mango"), listOf(5)], grades: [gradesOf(5), gradesOf(9)] },
  );
  expect(run).toMatchObject({ draft: 2, verdict: "failed", cause: "regex" });
});

it("still saves a file for a model without tools where a test is about the task's own path", async () => {
  const checks = [{ verifier: "file", options: { path: "fruit.md", minBytes: 150 } }];
  const { run } = await go(
    { task: "List 5 fruits and save them to fruit.md", checks },
    { produce: [listOf(5)] },
  );
  expect(run).toMatchObject({ verdict: "passed", files: [{ path: "fruit.md" }] });
});

it.each([
  ["has `tell`", { ...mango, tell: true }, undefined],
  [
    "was stored before there were tests",
    mango,
    (spec) => JSON.parse(JSON.stringify(spec), (key, value) => (key === "test" ? undefined : value)),
  ],
])("tells and repairs a check that %s", async (_, check, alter) => {
  const { run, asked } = await go(
    { task, checks: [check] },
    { produce: [listOf(5), listOf(5, "go with Mango")], alter },
  );
  expect(asked.map(({ messages }) => messages.at(-1).content.includes("Mango"))).toEqual([true, true]);
  expect(run.verdict).toBe("passed");
});

it("repairs a check that only says what the task says", async () => {
  const [{ verifier, options }] = makeRunSpec(
    { task },
    { producer: "test/producer" },
    builtInVerifiers,
  ).plan.checks.filter(({ source }) => source);
  const { run } = await go({ task, checks: [{ verifier, options }] }, { produce: [listOf(4), listOf(5)] });
  expect(run).toMatchObject({ verdict: "passed", draft: 2 });
});

it.each([undefined, true])("keeps tell: %s when a run is saved as a case", async (tell) => {
  const spec = makeRunSpec(
    { task, checks: [{ ...mango, tell }] },
    { producer: "test/producer" },
    builtInVerifiers,
  );
  expect(caseOfRun(spec, builtInVerifiers).checks.map((check) => check.tell)).toEqual([tell]);
});

it.each([undefined, "Be brief."])("sends a prompt as is, with the system prompt %s, once", async (system) => {
  const { run, asked, judged } = await go(
    { task, system, context: "Figs are fruit.", checks: [{ ...mango, tell: true }] },
    { produce: [listOf(4)], grades: [gradesOf(5)], tools: true, asIs: true },
  );
  const messages = [
    ...(system ? [{ role: "system", content: system }] : []),
    { role: "user", content: `Figs are fruit.\n\n${task}` },
  ];
  expect(asked).toEqual([{ messages, maxOutputTokens: 4096 }]);
  expect([run.verdict, run.asIs, judged.length]).toEqual(["failed", true, 1]);
});
