import { expect, test } from "vitest";
import { followExpected } from "../case/expected-copies";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { readCases } from "./read-cases";
import { readSource } from "./read-source";

const bytes = (text) => new TextEncoder().encode(text);

async function read(table, settings = "") {
  const warnings = [];
  const cases = await readCases(bytes(`${settings}\ncases: t.csv`), "s.yaml", builtInVerifiers, {
    warn: (message) => warnings.push(message),
    readBeside: () => readSource(bytes(table), "t.csv", {}),
  });
  return { ...cases[0].case, warnings };
}

test("a column that gives a field can still be used by its name", async () => {
  const table = "id,question,passage\n7,Why?,Because.";
  expect(await read(table, 'questions: ["{{id}}: does {{passage}} answer {{question}}"]')).toMatchObject({
    task: "Why?",
    context: "Because.",
    questions: ["7: does Because. answer Why?"],
  });
});

test.each([
  'task,tools,tags,questions\nHi,"[""search""]","easy, food",3\nHo,[none],a=b,4\nHa,saw,hard,5',
  '{"task":"Hi","tools":["search"],"tags":["easy"],"questions":3}\n{"task":"Ho"}',
])("headings of new fields stay variables where they hold something else: %s", async (table) => {
  expect(Object.keys((await read(table)).variables)).toEqual(["tools", "tags", "questions"]);
});

test("a column that code reads is not called unused", async () => {
  const { warnings } = await read("task,town,notes\nHi,Oslo,x", "transform: output + context.vars.town");
  expect(warnings).toEqual([expect.stringMatching(/Not used: "notes"\./)]);
});

test("a column of labels is one without a repeat", async () => {
  expect((await read("task,label\nA,billing\nB,tech")).labels).toEqual(["billing", "tech"]);
});

test("an imported reference follows an edit, and stays out of the prompt", async () => {
  const old = { expected: "4", variables: { gold: "4", count: "4" } };
  expect(followExpected(old, { ...old, expected: 5 }).variables).toEqual({ gold: 5, count: "4" });
  for (const part of [
    { template: "Say {{gold}}: {{task}}" },
    { cases: [{ ...old, task: "Add.", context: "It is {{gold}}." }] },
  ]) {
    const suite = JSON.stringify({ cases: [{ ...old, task: "Add." }], ...part });
    await expect(readCases(bytes(suite), "s.json", builtInVerifiers)).rejects.toThrow(
      /is the expected answer/,
    );
  }
});

test("a reference that the prompt takes away is named", async () => {
  const { expected, warnings } = await read("task,ideal\nHi,Ho", "system: Say {{ideal}}");
  expect([expected, warnings]).toEqual([
    undefined,
    [expect.stringMatching(/"ideal" is sent to the producer/)],
  ]);
});

test("a name that repeats among other answers is no label", async () => {
  expect((await read("task,expected\nA,Rome\nB,Rome\nC,Oslo\nD,12\nE,13")).labels).toBeUndefined();
});
