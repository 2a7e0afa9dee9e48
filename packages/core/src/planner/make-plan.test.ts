import { expect, it } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { makePlan } from "./make-plan";

const task = "List the top 5 context engineering techniques and save them to ~/Desktop/output.md";
const demands = (plan) => plan.checks.filter((check) => check.origin !== "standing");

it("reads each demand with the words behind it", () => {
  const plan = makePlan({ task }, builtInVerifiers);
  expect(plan.type).toBe("enumerated");
  expect(demands(plan)).toMatchObject([
    {
      verifier: "file",
      options: { path: "~/Desktop/output.md" },
      source: { text: expect.stringContaining("output.md") },
    },
    { verifier: "item-count", options: { min: 5, max: 5 }, source: { text: expect.stringContaining("5") } },
  ]);
});

it("replaces only the verifier that a check names", () => {
  const plan = makePlan(
    { task, checks: [{ verifier: "item-count", options: { min: 2, max: 3 } }] },
    builtInVerifiers,
  );
  expect(demands(plan)).toMatchObject([
    { origin: "task" },
    { origin: "user", options: { min: 2, max: 3 }, source: { text: expect.stringMatching(/^5 /) } },
  ]);
});

it("turns a verifier off", () => {
  const plan = makePlan({ task, checks: [{ verifier: "file", enabled: false }] }, builtInVerifiers);
  expect(demands(plan).map((check) => check.verifier)).toEqual(["item-count"]);
});

it("gives the same plan back when handed its own checks", () => {
  const plan = makePlan({ task }, builtInVerifiers);
  expect(
    makePlan(
      { task, checks: plan.checks.map(({ verifier, options }) => ({ verifier, options })) },
      builtInVerifiers,
    ),
  ).toEqual(plan);
});

it.each([
  [{ verifier: "spelling" }, /There is no verifier "spelling"\. Use one of: .*item-count/],
  [{ verifier: "item-count", options: { min: "five" } }, /The item-count check is invalid\. min: /],
])("refuses %j", (check, message) => {
  expect(() => makePlan({ task, checks: [check] }, builtInVerifiers)).toThrow(message);
});
