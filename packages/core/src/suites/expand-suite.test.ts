import { expect, it } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { expandSuite } from "./expand-suite";

const one = (settings, entry) => expandSuite({ ...settings, cases: [entry] }, builtInVerifiers)[0];
const ids = (cases, settings = {}) =>
  expandSuite({ ...settings, cases }, builtInVerifiers).map(({ id }) => id);

it.each([
  ["List {{ count }} of {{Main Topic}}.", { variables: { count: 3, main_topic: "tea" } }, "List 3 of tea."],
  ["Unused {{x}}", { task: "Own." }, "Own."],
  ["Briefly: {{task}}", { task: "Why {{x}}?", variables: { x: "tea" } }, "Briefly: Why tea?"],
  ["Explain \\{{name}} and {{x}}", { variables: { x: "{{x}} $& $1" } }, "Explain {{name}} and {{x}} $& $1"],
  [
    null,
    { task: "Fix {{user.name}} in {{file}}", variables: { file: "a.hbs" } },
    "Fix {{user.name}} in a.hbs",
  ],
  ['Give {"a": {"b": {{n}}}}', { variables: { n: false } }, 'Give {"a": {"b": false}}'],
])("fills %s", (template, entry, task) => {
  expect(one({ template }, entry).task).toBe(task);
});

it("gives a case the suite's system prompt and checks, unless it has its own", () => {
  const settings = {
    system: "You know {{topic}}.",
    checks: [
      { verifier: "keywords", options: { terms: ["{{answer}}"], min: "{{answer}}" } },
      { verifier: "length", options: { unit: "words", max: 50 } },
    ],
  };
  const own = { verifier: "length", enabled: false };
  expect(
    one(settings, {
      task: "A",
      context: "On {{topic}}",
      variables: { topic: "tea", answer: "2" },
      checks: [own],
    }),
  ).toMatchObject({
    system: "You know tea.",
    context: [{ content: "On tea" }],
    checks: [{ verifier: "keywords", options: { terms: ["2"], min: 2 } }, own],
  });
  expect(one({ system: settings.system }, { task: "A", system: "Mine." }).system).toBe("Mine.");
});

it.each([
  [
    { template: "{{a}} {{b}}" },
    { a: "x" },
    'Case "c": The template uses {{b}}, which the case has no value for. It has: a.',
  ],
  [{ template: "{{constructor}}" }, {}, "no value for"],
  [{ template: "{{a}}" }, { a: " " }, "The task is empty"],
  [
    { template: "{{a}}".repeat(20_000) },
    { a: "x".repeat(2_000_000) },
    "the template is longer than the limit",
  ],
  [{}, {}, "The task is missing"],
])("refuses what cannot be filled: %#", (settings, variables, message) => {
  expect(() => one(settings, { id: "c", variables })).toThrow(message);
});

it("makes ids that outlast changes of order, settings, outputs and unused columns", () => {
  const [tea, herbs] = [{ task: "List 3 teas." }, { variables: { topic: "thé", count: 3 } }];
  const made = ids([tea, herbs], { template: "{{topic}}" });
  expect(made).toEqual(["list-3-teas-d1c7a064", "3-thé-f5296ecb"]);
  const changed = [
    { variables: { Count: "3", Topic: "thé" } },
    { ...tea, output: "x", variables: { notes: "y" } },
  ];
  expect(ids(changed, { template: "Other {{topic}}", system: "S" })).toEqual(made.toReversed());
  expect(ids([{ ...tea, context: "Menu" }])).not.toEqual([made[0]]);
});

it("tells equal cases apart, and never takes an id that a case gives", () => {
  const [made] = ids([{ task: "A" }]);
  expect(ids([{ task: "A" }, { task: "A" }, { id: `${made}-2`, task: "B" }, { id: 7, task: "C" }])).toEqual([
    made,
    `${made}-3`,
    `${made}-2`,
    "7",
  ]);
  expect(() =>
    ids([
      { id: 7, task: "A" },
      { id: "7", task: "B" },
    ]),
  ).toThrow('Case 2: The id "7" is taken');
});
