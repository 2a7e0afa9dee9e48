import { expect, test } from "vitest";
import { findingOf } from "../../testing/try-verifier";

test.each([
  [{ contains: ["cat"] }, "concatenate", "passed"],
  [{ contains: ["Cat"] }, "a cat", "failed"],
  [{ contains: ["Cat"], ignoreCase: true }, "a cAt", "passed"],
  [{ contains: ["a b"] }, "a\u00a0b", "failed"],
  [{ contains: ["a", "z"] }, "a", "failed"],
  [{ contains: ["z", "a"], any: true }, "a", "passed"],
  [{ starts: "Hi" }, "**Hi**", "failed"],
  [{ starts: "Hi" }, "High", "passed"],
  [{ equals: "" }, "", "passed"],
  [{ equals: "yes" }, "yes.", "failed"],
  [{ equalsJson: { a: 1, b: [1, 2] } }, '{"b": [1, 2.0], "a": 1}', "passed"],
  [{ equalsJson: { a: 1 } }, '{"a": "1"}', "failed"],
  [{ equalsJson: null }, "nul", "failed"],
])("%j on %j", async (options, output, status) => {
  expect((await findingOf("text", options, output)).status).toBe(status);
});

test("says what is missing, and refuses two comparisons at once", async () => {
  const { message } = await findingOf("text", { contains: ["a", "z"] }, "a");
  expect(message).toBe('Asked for a text with "a" and "z", gave a text without "z"');
  await expect(findingOf("text", { equals: "a", starts: "a" }, "a")).rejects.toThrow("Give one of");
});
