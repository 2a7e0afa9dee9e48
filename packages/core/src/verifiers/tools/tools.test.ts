import { expect, test } from "vitest";
import { verifyCase } from "../../index";
import { gap, tool, user } from "../../testing/scripted-steps";

const reply = { role: "assistant", content: "Anything else?" };
const calls = [user("Hello"), tool("verify_user", {}), tool("issue_refund", { amount: 59 })];

test.each([
  [{ required: [{ tool: "*_refund", arguments: { amount: 59 } }] }, calls, "passed"],
  [{ required: [{ tool: "*_refund", arguments: { amount: 60 } }] }, calls, "failed"],
  [{ forbidden: ["issue_refund"] }, calls, "failed"],
  [{ order: ["issue_refund", "verify_user"] }, calls, "failed"],
  [{ forbidden: ["delete_account"] }, [...calls, gap], "inconclusive"],
])("%j", async (options, steps, verdict) => {
  const run = await verifyCase({ messages: [...steps, reply], checks: [{ verifier: "tools", options }] });
  expect(run.verdict).toBe(verdict);
});

test("is inconclusive without a transcript, and refuses an empty rule", async () => {
  const given = (options: Record<string, unknown>) =>
    verifyCase({ task: "Help.", output: "Done.", checks: [{ verifier: "tools", options }] });
  expect(await given({ forbidden: ["x"] })).toMatchObject({ verdict: "inconclusive", cause: "tools" });
  await expect(given({})).rejects.toThrow("Name a call");
});
