import { expect, test } from "vitest";
import { InputError } from "../../input-error";
import { askedOf, findingOf } from "../../testing/try-verifier";

test.each<[string, string[]]>([
  ["Your answer must match the regex /^\\d+$/.", ["a match for /^\\d+$/"]],
  ["Write a regex that matches dates.", []],
  ["Your answer must match the pattern `YYYY-MM-DD`.", []],
])("reads %j as %j", (task, asked) => {
  expect(askedOf("regex", task)).toEqual(asked);
});

test.each<[object, string, string]>([
  [{ pattern: "^\\d+$" }, "42\n", "passed"],
  [{ pattern: "^b$", multiline: true, ignoreCase: true }, "a\r\nB\r\nc", "passed"],
  [{ pattern: "^(a+)+$" }, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", "failed"],
])("%j on %j is %s", async (options, output, status) => {
  expect((await findingOf("regex", options, output)).status).toBe(status);
});

test("a failure says what is wrong, where, and what to change", async () => {
  const finding = await findingOf("regex", { pattern: "\\d+", forbidden: true }, "a\r\nb 42");
  expect(finding).toMatchObject({
    message: 'Asked for no match for /\\d+/, gave "42"',
    at: "42",
    repair: expect.any(String),
  });
});

test.each<object>([{ pattern: "(" }, { pattern: "(a)\\1" }, { pattern: "a(?=b)" }])(
  "rejects the options %j",
  async (options) => {
    await expect(findingOf("regex", options, "text")).rejects.toThrow(InputError);
  },
);

test.each([
  [String.raw`(?<=\$)(\d)\1`, "$55", "passed"],
  ["^a(?!b)", "ab", "failed"],
  ["a$", "a\n", "failed"],
  ["^(a+)+$", `${"a".repeat(60)}b`, "inconclusive"],
])("matches /%s/ as JavaScript does", async (pattern, output, status) => {
  expect((await findingOf("regex", { pattern, javascript: true }, output)).status).toBe(status);
});
