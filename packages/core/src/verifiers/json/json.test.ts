import { expect, test } from "vitest";
import { InputError } from "../../input-error";
import { askedOf, findingOf } from "../../testing/try-verifier";

test.each<[string, string[]]>([
  ["List three fish. Respond in JSON.", ["valid JSON and nothing else"]],
  ["Describe a fish as a JSON object.", ["a JSON object"]],
  ["The whole output should be wrapped in JSON.", ["valid JSON and nothing else"]],
  ["Describe a fish. Your entire output should only contain a JSON block.", ["valid JSON and nothing else"]],
  [
    'Return JSON matching this schema:\n```json\n{"type":"object","properties":{}}\n```',
    ["JSON that follows the schema"],
  ],
  ["What is JSON?", []],
  ["Write a Python script that saves a dict as JSON.", []],
  ["Explain how to return errors in JSON.", []],
  ["Fix my package.json.", []],
])("reads %j as %j", (task, asked) => {
  expect(askedOf("json", task)).toEqual(asked);
});

test.each<[object, string, string]>([
  [{}, '```json\r\n{"a": 1}\r\n```', "passed"],
  [{ fence: false }, '```json\n{"a": 1}\n```', "failed"],
  [{}, 'Here: {"a": 1}', "failed"],
  [{ alone: false }, 'Here: {"a": 1}', "passed"],
  [{}, '{"a": 1,}', "failed"],
  [{}, "No.", "failed"],
  [
    {
      schema: {
        type: "object",
        required: ["id"],
        properties: { id: { type: "string", pattern: "^(a+)+$" }, on: { format: "date" } },
      },
    },
    '{"id": "aa"}',
    "passed",
  ],
  [
    {
      schema: {
        type: "object",
        required: ["id"],
        properties: { id: { type: "string", pattern: "^(a+)+$" }, on: { format: "date" } },
      },
    },
    '{"id": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"}',
    "failed",
  ],
  [
    {
      schema: {
        type: "object",
        required: ["id"],
        properties: { id: { type: "string", pattern: "^(a+)+$" }, on: { format: "date" } },
      },
    },
    '{"id": "a", "on": "soon"}',
    "failed",
  ],
  [{ schema: { $async: true, type: "string" } }, "1", "failed"],
])("%j on %j is %s", async (options, output, status) => {
  expect((await findingOf("json", options, output)).status).toBe(status);
});

test("a failure says what is wrong, where, and what to change", async () => {
  const finding = await findingOf("json", { schema: { required: ["id"] } }, "{}");
  expect(finding).toMatchObject({
    message:
      "Asked for JSON that follows the schema and nothing else, gave JSON that breaks the schema (the top level must have required property 'id')",
    at: "{}",
    repair: expect.any(String),
  });
});

test.each<object>([
  { schema: { type: "text" } },
  { schema: { pattern: "(" } },
  { schema: { $ref: "#/$defs/missing" } },
])("rejects the options %j", async (options) => {
  await expect(findingOf("json", options, "text")).rejects.toThrow(InputError);
});

const unique = { schema: { type: "array", uniqueItems: true } };

test.each([
  ['[{"a":1,"b":2},{"b":2,"a":1}]', "failed"],
  ['[1,"1",[1],{"1":1}]', "passed"],
])("uniqueItems on %s has %s", async (output, status) => {
  expect((await findingOf("json", unique, output)).status).toBe(status);
});

test("uniqueItems finds the one repeat among 100,000 objects", async () => {
  const rows = Array.from({ length: 100_000 }, (_, id) => ({ id }));
  const finding = await findingOf("json", unique, JSON.stringify([{ id: 1 }, ...rows]));
  expect(finding.message).toContain("must NOT have duplicate items");
});

test("a schema whose references double at each level is given up on", async () => {
  const twice = (level: number) => ({ allOf: [1, 2].map(() => ({ $ref: `#/$defs/d${level + 1}` })) });
  const $defs = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`d${at}`, at < 59 ? twice(at) : { minimum: 0 }]),
  );
  const finding = await findingOf("json", { schema: { $ref: "#/$defs/d0", $defs } }, "1");
  expect(finding).toMatchObject({
    status: "inconclusive",
    message: expect.stringContaining("too many steps"),
  });
});

test("a recursive schema still checks a tree, and a constant that looks like a reference", async () => {
  const properties = { kids: { items: { $ref: "#" } }, link: { const: { $ref: "#" } } };
  const options = { schema: { type: "object", properties } };
  expect((await findingOf("json", options, '{"kids":[{"link":{"$ref":"#"}}]}')).status).toBe("passed");
  expect((await findingOf("json", options, '{"kids":[{"kids":[3]}]}')).status).toBe("failed");
});

test.each([
  ["strict", undefined, "{}", "passed"],
  ["strict", undefined, " 42\n", "passed"],
  ["strict", undefined, "```json\n{}\n```", "failed"],
  ["strict", { required: ["a"] }, '{"b": 1}', "failed"],
  ["loose", undefined, "So [1, 2].", "failed"],
  ["loose", { required: ["a"] }, 'First {"b": "}"}, then {"a": 1}.', "passed"],
  ["loose", { required: ["a"] }, '{"b": {"a": 1}}', "failed"],
  ["loose", { required: ["a"] }, "Here: {a: 'x', // so\n b: 2,", "passed"],
])("parses %s with the schema %j: %j", async (parse, schema, output, status) => {
  expect((await findingOf("json", { parse, schema }, output)).status).toBe(status);
});
