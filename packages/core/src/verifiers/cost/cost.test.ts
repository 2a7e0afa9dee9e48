import { expect, test } from "vitest";
import { checkOutput } from "../../testing/check-output";

test.each([
  ["0.001", "passed"],
  ["0.0010001", "failed"],
  [null, "inconclusive"],
])("%s is %s", async (costUsd, status) => {
  const checks = [{ verifier: "cost", options: { maxUsd: 0.001 } }];
  const { findings } = await checkOutput({ task: "Greet.", output: "Hi", checks }, { costUsd });
  expect(findings.find(({ verifier }) => verifier === "cost")?.status).toBe(status);
});
