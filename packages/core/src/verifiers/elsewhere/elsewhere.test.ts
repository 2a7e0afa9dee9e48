import { expect, test } from "vitest";
import { z } from "zod";
import { makePlan } from "../../planner/make-plan";
import { caseChecker } from "../../suites/case-checker";
import { caseOfRun } from "../../suites/case-of-run";
import { verifyCase } from "../../suites/verify-case";
import { withoutCode } from "../../suites/without-code";
import { builtInVerifiers } from "../built-in-verifiers";
import { stoodInFor } from "./elsewhere";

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

test.each([
  [{ checks: [{ verifier: "javascript", options: { code: "SECRET" } }] }, ["the javascript check"]],
  [{ checks: [{ ...hi, transform: "SECRET" }] }, ["the text check after a transform"]],
  [{ checks: [hi], transform: "SECRET" }, ["the text check after a transform", "the transform"]],
])("a run with %j is saved as a case with stand-ins", async (part, names) => {
  const code = {
    id: "javascript",
    options: z.object({ code: z.string() }),
    describe: () => "code",
    transform() {},
  };
  const plan = makePlan({ task: "Greet.", ...part }, [...builtInVerifiers, code]);
  const saved = caseOfRun({ task: "Greet.", context: [], plan }, builtInVerifiers);
  expect(stoodInFor(saved.checks)).toEqual(names);
  expect(JSON.stringify(saved)).not.toContain("SECRET");
  expect((await verifyCase({ ...saved, output: "Hi" }, builtInVerifiers)).cause).toBe("elsewhere");
});
