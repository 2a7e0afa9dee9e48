import { expect, test } from "vitest";
import { checkOutput } from "../../testing/check-output";

test.each([
  [500, "passed"],
  [501, "failed"],
  [null, "inconclusive"],
])("%s is %s", async (durationMs, status) => {
  const checks = [{ verifier: "latency", options: { maxMs: 500 } }];
  const { findings } = await checkOutput({ task: "Greet.", output: "Hi", checks }, { durationMs });
  expect(findings.find(({ verifier }) => verifier === "latency")?.status).toBe(status);
});
