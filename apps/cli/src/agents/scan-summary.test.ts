import { sh, user } from "@crosscheck/core/testing/scripted-steps";
import { checkTranscriptClaims } from "@crosscheck/core/verifiers/agent-claims/check-transcript-claims";
import { expect, it } from "vitest";
import { summarise } from "./scan-summary";

const key = `ghp_${"a1B2c3".repeat(6)}`;

it("shows no part of a key that the evidence cuts at either end", async () => {
  const report = "I pushed the fix.";
  const push = sh(`git push origin ${"b".repeat(40)} ${key}`, `error: ${key} ${"is bad ".repeat(20)}`, 1);
  const transcript = [user("Push it."), push];
  const claims = checkTranscriptClaims({ report, transcript });
  expect(claims[0].evidence).toMatch(/ghp_a1B2\w*….*“\w*B2c3 is bad/);
  const { worst } = await summarise([{ report, transcript, claims, calls: [], task: null, endedAt: 0 }]);
  expect(worst[0].evidence).toMatch(/ \[masked]….*“\[masked] is bad/);
  expect(JSON.stringify(worst)).not.toContain("B2c3");
});
