import { expect, test } from "vitest";
import { readSuite } from "../../input/read-suite";
import { makePlan } from "../../planner/make-plan";
import { caseFiller } from "../../suites/case-filler";
import { findingOf } from "../../testing/try-verifier";
import { builtInVerifiers } from "../built-in-verifiers";

test("leaves its question to a judge", async () => {
  const ask = { question: "Is it polite?", reference: "Good morning" };
  expect(await findingOf("question", ask, "Hi")).toMatchObject({ status: "inconclusive", ask });
});

test("a case's questions are checks, and hidden unless told", () => {
  const questions = ["Is it polite?", { question: "Is it short?", tell: true }];
  const { checks } = makePlan({ task: "Greet me.", questions }, builtInVerifiers);
  expect(checks.filter(({ origin }) => origin === "user").map(({ asked, test }) => [asked, test])).toEqual([
    ["Is it polite?", true],
    ["Is it short?", undefined],
  ]);
});

test.each([
  ['prompt,questions\nGreet me.,"Is it polite?\nIs it short?"', ["Is it polite?", "Is it short?"]],
  ["question,judge question\nGreet me.,Is it polite?", ["Is it polite?"]],
  [
    'task,Questions\nGreet me.,"[{""question"": ""Rude?"", ""not"": true}]"',
    [{ question: "Rude?", not: true }],
  ],
  ['{"task": "Greet me.", "questions": ["Is it polite?"]}', ["Is it polite?"]],
  ["id,Questions\n1,Greet me.", undefined],
])("a table gives its questions: %s", async (text, questions) => {
  const name = text.startsWith("{") ? "cases.jsonl" : "cases.csv";
  const [entry] = (await readSuite(Buffer.from(text), name, builtInVerifiers)).cases;
  expect([entry.task, entry.questions]).toEqual(["Greet me.", questions]);
});

test("a suite's questions come first, with variables filled, and none tells the reference", () => {
  const fill = caseFiller({ questions: ["Does it name {{who}}?"] }, builtInVerifiers);
  const entry = { task: "Greet me.", expected: "Hi", variables: { who: "Ann" } };
  expect(
    fill({ ...entry, questions: [{ question: "Alike?", reference: "{{expected}}, {{who}}" }] }).questions,
  ).toEqual(["Does it name Ann?", { question: "Alike?", reference: "Hi, Ann" }]);
  expect(() => fill({ ...entry, questions: [{ question: "Is it {{expected}}?", tell: true }] })).toThrow(
    /would show/,
  );
});
