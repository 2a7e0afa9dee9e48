import { expect, test } from "vitest";
import type { GivenCase } from "../case/case";
import { expandSuite } from "../suites/expand-suite";
import { type ScriptedTurn, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { onProducer } from "./on-producer";
import { checkModels } from "./open-models";
import { presentRun } from "./present-run";
import { runCase } from "./run-case";
import { makeRunSpec, type RunChoices, settingsSchema } from "./run-spec";

const choices = { producer: "a/worker", judge: null, settings: settingsSchema.parse({}) };
const signal = new AbortController().signal;

async function produce(
  input: GivenCase,
  turns: ScriptedTurn[],
  more: Partial<RunChoices> = {},
  tools = true,
) {
  const model = scriptedModel("a/worker", turns, { tools });
  const spec = makeRunSpec(input, { ...choices, ...more }, builtInVerifiers);
  const { state } = await runCase(spec, { verifiers: builtInVerifiers, openModel: async () => model });
  const said = model.requests.map(({ messages }) =>
    messages.map(({ role, content }) => `${role}: ${content}`),
  );
  return { run: presentRun({ id: "", caseId: null }, spec, state), requests: model.requests, said };
}

const weather = { name: "weather", input_schema: { type: "object" } };
const calls = (city: string): ScriptedTurn => ({
  toolCalls: [{ id: "c1", name: "weather", arguments: { city } }],
});
const wantsOslo = [
  { verifier: "tools", options: { required: [{ tool: "weather", arguments: { city: "Oslo" } }] } },
];
const asked = { task: "Is it raining in Oslo?", readDemands: false, checks: wantsOslo };

test.each([
  ["Oslo", "passed"],
  ["Rome", "failed"],
])("a call for %s ends the draft, also as is, and is %s", async (city, verdict) => {
  const tools = [{ type: "function" as const, function: { name: "weather" } }];
  const { run, requests } = await produce({ ...asked, tools }, [calls(city)], { asIs: true });
  expect(run).toMatchObject({ verdict, cause: verdict === "failed" ? "tools" : null });
  expect(requests[0]?.tools?.map(({ name }) => name)).toEqual(["weather"]);
});

test("a canned result goes back, a forced call is forced once, and a repair keeps what the tool returned", async () => {
  const { run, requests, said } = await produce(
    {
      ...asked,
      readDemands: true,
      task: "Use at most 3 words.",
      tools: [{ ...weather, result: { rain: true } }],
    },
    [calls("Oslo"), "Yes, it is raining there now.", "It rains."],
    { settings: { ...choices.settings, toolChoice: "weather" } },
  );
  expect(run).toMatchObject({ verdict: "passed", draft: 2, output: "It rains." });
  expect(requests.slice(0, 2).map(({ settings }) => settings)).toEqual([
    { toolChoice: "weather" },
    undefined,
  ]);
  expect(said[2]?.slice(3, 5)).toEqual(['tool: {"rain":true}', "assistant: Yes, it is raining there now."]);
});

test("a model without tools is not tested without them", async () => {
  const { run } = await produce({ ...asked, tools: [weather] }, [], {}, false);
  expect(run).toMatchObject({ verdict: "inconclusive", cause: "tools-rejected" });
});

test("a suite's conversation is filled, wrapped, continued and repaired", async () => {
  const messages = [
    { role: "system", content: "You serve {{name}}." },
    { role: "user", content: "I am {{name}}." },
    { role: "assistant", content: "Hello." },
    { role: "user", content: "Greet {{name}}." },
  ];
  const suite = {
    template: "{{task}} Use at most 2 words.",
    cases: [{ messages, variables: { name: "Ada" } }],
  };
  const [entry = {}] = expandSuite(suite, builtInVerifiers);
  const { run, said } = await produce(entry, ["Good day to you, Ada.", "Hi Ada."], {}, false);
  const prompt = [
    "system: You serve Ada.",
    "user: I am Ada.",
    "assistant: Hello.",
    "user: Greet Ada. Use at most 2 words.",
  ];
  expect(said[0]).toEqual(prompt);
  expect(said[1]?.slice(0, 5)).toEqual([...prompt, "assistant: Good day to you, Ada."]);
  expect(run).toMatchObject({ draft: 2, output: "Hi Ada.", task: "Greet Ada. Use at most 2 words." });
});

const answered = [
  { role: "user", content: "Is it raining in Oslo?" },
  { role: "assistant", content: [{ type: "tool_use", id: "t9", name: "weather", input: { city: "Oslo" } }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "t9", content: "Rain" }] },
];

test("a conversation goes on from a tool's result, whose call is not the target's own", async () => {
  const { run, requests } = await produce({ messages: answered, checks: wantsOslo, tools: [weather] }, [
    "Yes.",
  ]);
  expect(requests[0]?.messages.at(-1)).toMatchObject({ role: "tool", content: "Rain", call: { id: "t9" } });
  expect(run).toMatchObject({ verdict: "failed", cause: "tools" });
});

test.each([
  [[...answered.slice(0, 2), { role: "user", content: "Well?" }], /weather has no result/],
  [[{ role: "user", content: [{ type: "text", text: "What is it?" }, { type: "image_url" }] }], /image_url/],
  [[{ role: "system", content: "Be brief." }], /no request/],
])("refuses messages that cannot be sent", (messages, error) => {
  expect(() => makeRunSpec({ messages }, choices, builtInVerifiers)).toThrow(error);
});

test("a named model has its own settings, a seed for each repeat, and is no judge of itself", async () => {
  const base = { judge: "a/worker", settings: settingsSchema.parse({ temperature: 1, seed: 7 }) };
  const spec = onProducer(base, "target/cold", { cold: { model: "a/worker", temperature: 0 } }, 3);
  expect(spec).toMatchObject({ model: "a/worker", settings: { temperature: 0, seed: 9 } });
  const open = async (id: string) => scriptedModel(id, [], id === "target/app" ? { takes: ["task"] } : {});
  await expect(checkModels(spec, open, signal)).rejects.toThrow(/same model/);
  await expect(checkModels({ ...spec, judge: "target/app" }, open, signal)).rejects.toThrow(
    /cannot be a judge/,
  );
});
