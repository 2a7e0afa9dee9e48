import { expect, test } from "vitest";
import { findingOf } from "../../testing/try-verifier";
import { schemaPattern } from "./schema-pattern";

const texts = [
  "",
  "a",
  "ab",
  "aab",
  "a.b",
  "a..b",
  "12.5",
  "1234.567",
  "-.",
  "Passw0rd",
  "foo bar",
  "é😀",
  "$5",
];

test.each([
  String.raw`^(?!^[-+.]*$)[+-]?0*(?:\d{0,3}|(?=[\d.]{1,6}0*$)\d{0,3}\.\d{0,2}0*$)$`,
  String.raw`^(?!\.)(?!.*\.\.)[\w.]+$`,
  String.raw`^(?=.*[A-Z])(?=.*\d).{8,}$`,
  "^((?!bar).)*$",
  String.raw`(?<=\$)\d|(?<!a)ab\b`,
  String.raw`^(?=\p{L}).{2}$`,
  String.raw`^(?<name>a{1,2}?|)(?!\-)b?$`,
])("%s matches as JavaScript does", (pattern) => {
  const native = new RegExp(pattern, pattern.includes("\\-") ? "" : "u");
  const matches = schemaPattern(pattern, () => {});
  expect(texts.filter(matches)).toEqual(texts.filter((text) => native.test(text)));
});

test.each([
  ["^(?!b)(a+)+$", 200, "failed"],
  ["(?=.*b)", 5_000, "inconclusive"],
])("%s on %i letters does not hang, and is %s", async (pattern, length, status) => {
  const finding = await findingOf("json", { schema: { pattern } }, `"${"a".repeat(length)}!"`);
  expect(finding.status).toBe(status);
});
