import { expect, it } from "vitest";
import { readSource } from "../input/read-source";
import { readSuite } from "../input/read-suite";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { expandSuite } from "./expand-suite";
import { suiteYaml } from "./suite-yaml";

const encode = (text) => new TextEncoder().encode(text);
const read = (suite, files) =>
  readSuite(encode(typeof suite === "string" ? suite : JSON.stringify(suite)), "s.yaml", builtInVerifiers, {
    readBeside: files && ((path) => readSource(encode(files[path]), path)),
  });
const worded = async (suite, chosen, files) =>
  expandSuite(await read(suite, files), builtInVerifiers, chosen).map(({ variant, system, task }) => [
    variant,
    system,
    task,
  ]);

const tea = { id: "tea", variables: { x: "tea" } };
const user = (content) => ({ role: "user", content });
const suite = {
  template: "Describe {{x}}.",
  system: "Be kind.",
  variants: [
    { id: "base" },
    { id: "why", template: "Why {{x}}?" },
    { id: "bare", system: "" },
    { id: "chat", messages: [{ role: "system", content: "Sell {{x}}." }, user("Price of {{x}}?")] },
  ],
  cases: [tea, { task: "Hi", output: "Hello" }],
};

it("words each case under each variant, and a given output under none", async () => {
  expect(await worded(suite)).toEqual([
    ["base", "Be kind.", "Describe tea."],
    ["why", "Be kind.", "Why tea?"],
    ["bare", undefined, "Describe tea."],
    ["chat", "Sell tea.", "Price of tea?"],
    [undefined, "Be kind.", "Hi"],
  ]);
  expect((await worded(suite, ["why"])).map(([variant]) => variant)).toEqual(["why", undefined]);
  await expect(worded(suite, ["how"])).rejects.toThrow('no variant "how". It has "base", "why"');
});

it("continues a variant's chat, and wraps the last request of a case's own", () => {
  const said = (variant, entry) => {
    const [{ system, task, messages }] = expandSuite(
      { system: "Be kind.", variants: [variant], cases: [entry] },
      builtInVerifiers,
    );
    return [system, task, messages.map(({ text }) => text)];
  };
  const chat = [user("Coffee?"), { role: "assistant", content: "Yes." }, user("And {{x}}?")];
  expect(said({ id: "a", messages: chat }, tea)).toEqual([
    "Be kind.",
    "And tea?",
    ["Coffee?", "Yes.", "And tea?"],
  ]);
  expect(
    said({ id: "a", template: "Briefly: {{task}}", system: "Be curt." }, { ...tea, messages: chat }),
  ).toEqual(["Be curt.", "Briefly: And tea?", ["Coffee?", "Yes.", "Briefly: And tea?"]]);
});

it("exports variants as they were read", async () => {
  const first = await read(suite);
  expect(await read([...suiteYaml(first)].join(""))).toEqual(first);
});

it.each([
  [[{ id: "a", template: "Why?" }], { task: "Own" }, 'own task, so the prompt of the variant "a"'],
  [[{ id: "a", messages: [user("Why?")] }], { task: "Own" }, "own task"],
  [[{ id: "a", system: "Be brief." }], { task: "Own", system: "Mine" }, "own system prompt"],
  [
    [
      { id: "a", template: "{{x}}" },
      { id: "b", template: "{{y}}" },
    ],
    tea,
    /Variant "b".*\{\{y\}\}/,
  ],
  [[{ id: "a" }, { id: "a" }], tea, 'Two variants have the id "a"'],
  [[{ id: "a", prompt: "Why?" }], tea, "prompt"],
  [[{ id: "a", template: "x", messages: [user("y")] }], tea, "not both"],
  [[{ id: "a", system: "Be brief." }], { task: "Own", output: "Done" }, "no variant would be run"],
])("refuses %j for %j", async (variants, entry, message) => {
  await expect(worded({ variants, cases: [entry] })).rejects.toThrow(message);
});

it.each([
  ["c.csv", "question,topic\nWhy?,tea\n"],
  ["c.jsonl", '{"question": "Why?", "topic": "tea"}'],
  ["c.yaml", "- variables: {question: Why?, topic: tea}"],
])("takes its cases from %s, whose columns the variants use", async (path, text) => {
  const variants = [{ id: "a", template: "{{topic}}: {{question}}" }];
  expect(await worded({ variants, cases: path }, undefined, { [path]: text })).toEqual([
    ["a", undefined, "tea: Why?"],
  ]);
});

it("refuses a file of cases that is not given, is empty or is a suite", async () => {
  await expect(read("cases: c.csv")).rejects.toThrow('takes its cases from "c.csv"');
  await expect(read("cases: c.csv", { "c.csv": "[]" })).rejects.toThrow("c.csv holds no cases");
  await expect(read("cases: s.yaml", { "s.yaml": "cases: s.yaml" })).rejects.toThrow("is a whole suite");
});
