import { expect, it } from "vitest";
import { makeWorkbook } from "../testing/make-workbook";
import { previewImport } from "./preview-import";
import { readSource } from "./read-source";

const look = async (content, choices = {}) =>
  previewImport(await readSource(Buffer.from(content), "dir/Drinks.csv"), choices);
const names = ({ table }) => table.columns.map(({ name }) => name);

it("names the first column without Excel's byte-order mark", async () => {
  expect(names((await look("\uFEFFtopic,count\r\ntea,3\r\n")).preview)).toEqual(["topic", "count"]);
});

it("reads two columns and one row from semicolons, one of them quoted", async () => {
  const { preview } = await look('topic;count\n"tea; green";3');
  expect([names(preview), preview.table.rows]).toEqual([["topic", "count"], [["tea; green", "3"]]]);
});

it("asks for a task, and makes it from a template", async () => {
  const file = "Notes\n\nMain topic,Question\ntea,Why?\n,How?";
  const chosen = await look(file, { targets: [["Question", "none"]] });
  expect(chosen).toMatchObject({
    suite: null,
    preview: { grid: { headerRow: 3 }, problem: expect.stringContaining("No column gives the task") },
  });
  const { preview, suite } = await look(file, { template: "On {{main topic}}: {{question}}" });
  expect(preview).toMatchObject({
    tasks: [{ task: "On tea: Why?" }, { task: "On : How?" }],
    withEmptyVariable: 1,
  });
  expect(suite).toMatchObject({
    name: "Drinks",
    cases: [{ variables: { main_topic: "tea", question: "Why?" } }, {}],
  });
});

it("fills in every row, under the settings of the suite that they join", async () => {
  const rows = [...Array(20).fill({ count: 3 }), { amount: 4 }].map((row) => JSON.stringify(row));
  const inherited = { template: "List {{count}} teas." };
  expect((await look(rows.join("\n"), { inherited })).preview.problem).toMatch(/line 21: The template uses/);
  expect(Object.keys((await look(rows[0], { inherited })).suite)).toEqual(["name", "cases"]);
});

it("names both rows that share an id", async () => {
  expect((await look("id,task\na,A\nb,B\na,C")).preview.problem).toMatch(
    /row 4: The id "a" is taken .*row 2/,
  );
});

it("takes the sheet and the header that a person chooses", async () => {
  const book = makeWorkbook({ May: [["task"], ["A"]], June: [["List 3 teas"], ["List 4 herbs"]] });
  const { preview } = await look(book, { sheet: "June", headerRow: 0, targets: [["Column A", "task"]] });
  expect(preview).toMatchObject({
    grid: { sheets: ["May", "June"] },
    tasks: [{ task: "List 3 teas" }, { task: "List 4 herbs" }],
  });
});

it.each([
  [
    "question,Ground Truth\nWhy?,4",
    {},
    { expected: "4", variables: { ground_truth: "4" } },
    "is taken as the expected",
  ],
  ["question,answer,response\nWhy?,4,5", {}, { expected: "4", output: "5" }, "is taken as the expected"],
  ["question,answer,gold,label\nWhy?,5,4,maths", {}, { expected: "4", output: "5" }, 'Not used: "label"'],
  ["question,answer\nWhy?,4", {}, { output: "4" }, "a model's output, or the expected answer?"],
  [
    'task,expected,notes\nWho?,"[""UK"",""Britain""]",x',
    {},
    { expected: ["UK", "Britain"] },
    'Not used: "notes"',
  ],
  [
    '{"task": "Who?", "ideal": {"a": 1}, "meta": {"b": 2}}',
    {},
    { expected: { a: 1 }, variables: { meta: { b: 2 } } },
    "meta",
  ],
  ["task,Plan\nWho?,pro", { readElsewhere: ["plan"] }, { variables: { plan: "pro" } }, ""],
  ["task,city\nWho?,Oslo", { ownVerifiers: ["Names it"] }, {}, 'verifiers (Names it) can read "city"'],
  ["task,target\nSay it in {{target}}.,French", {}, { variables: { target: "French" } }, ""],
  [
    "text,target\nHi,French",
    { template: "Say {{text}} in {{target}}." },
    { variables: { target: "French" } },
    "",
  ],
])("finds the expected answer, if any, in %j", async (file, choices, entry, note) => {
  const { preview, suite } = await look(file, choices);
  expect(suite.cases[0]).toMatchObject(entry);
  expect(suite.cases[0].expected).toEqual(entry.expected);
  expect(preview.notes.join(" ")).toEqual(note && expect.stringContaining(note));
});
