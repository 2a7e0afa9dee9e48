import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { withHook } from "./hook-settings";

const command = "crosscheck hook run || exit 1";
const own = { hooks: [{ type: "command", command }] };
const other = { hooks: [{ type: "command", command: "say done" }] };

test.each([
  `${JSON.stringify({ model: "opus" }, null, 2)}\n`,
  JSON.stringify({ hooks: { Stop: [other], PreToolUse: [other] } }, null, 4),
  JSON.stringify({ hooks: { PreToolUse: [other] } }, null, "\t").replaceAll("\n", "\r\n"),
  '\uFEFF{\n  // Mine.\n  "big": 12345678901234567890\n}\n',
])("installs once and uninstalls to the same text: %j", (before) => {
  const after = withHook(before, "Stop", command);
  expect(parse(after).hooks.Stop.at(-1)).toEqual(own);
  expect(withHook(after, "Stop", command)).toBe(after);
  expect(withHook(after, "Stop", null)).toBe(before);
});

test("keeps comments and other hooks beside its own", () => {
  const [mine, theirs] = [own, other].map(({ hooks }) => JSON.stringify(hooks[0]));
  const before = `{"hooks": {"Stop": [{"hooks": [ // One.\n${mine}, /* Two. */ ${theirs}, // Three.\n${mine}]}]}}`;
  const after = withHook(before, "Stop", null);
  expect(after).toMatch(/One.*Two.*Three/s);
  expect(JSON.parse(after.replace(/\/\/.*|\/\*.*?\*\//g, ""))).toEqual({ hooks: { Stop: [other] } });
});

test("replaces the command of an installation that has moved", () => {
  const before = withHook("", "Stop", "'node' '/old/crosscheck.mjs' hook run || exit 1");
  expect(JSON.parse(withHook(before, "Stop", command))).toEqual({ hooks: { Stop: [own] } });
});

test.each([
  ['{\n"a": }', "line 2 is not valid JSON"],
  ["[]", "must be objects"],
  ['{"hooks": null}', "must be objects"],
  ['{"hooks": {"Stop": {}}}', "must be a list"],
])("refuses %j", (text, problem) => {
  expect(() => withHook(text, "Stop", command)).toThrow(problem);
});
