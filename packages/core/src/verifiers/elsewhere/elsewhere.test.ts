import { expect, test } from "vitest";
import { caseChecker } from "../../suites/case-checker";
import { verifyCase } from "../../suites/verify-case";
import { withoutCode } from "../../suites/without-code";
import { builtInVerifiers } from "../built-in-verifiers";

const local = [...builtInVerifiers, { id: "javascript", runsCode: true }];
const hi = { verifier: "text", options: { equals: "Hi" } };

test.each([
  [{ checks: [{ verifier: "javascript", options: { code: "SECRET" } }] }, "A javascript check runs code"],
  [{ checks: [{ ...hi, transform: "SECRET" }] }, "A transform runs code"],
  [{ checks: [hi], transform: "SECRET" }, "A transform runs code"],
])("a server refuses %j, and what is recorded in its place cannot pass", async (part, refusal) => {
  const entry = { task: "Greet.", output: "Hi" };
  expect(() => caseChecker(part, builtInVerifiers)).toThrow(refusal);
  expect(() => caseChecker({}, builtInVerifiers)({ ...entry, ...part })).toThrow(refusal);
  await expect(verifyCase({ ...entry, ...part }, builtInVerifiers)).rejects.toThrow(refusal);

  const stored = withoutCode(
    { name: "a", ...part, cases: [{ ...entry, ...part }] },
    (id) => !local.find((one) => one.id === id)?.runsCode,
  );
  expect(JSON.stringify(stored)).not.toContain("SECRET");
  const run = await verifyCase(stored.cases[0], builtInVerifiers);
  expect(run).toMatchObject({ verdict: "inconclusive", cause: "elsewhere" });
});
