import { builtInVerifiers, InputError, verifyCase } from "crosscheck";
import { expect, test } from "vitest";
import { budget } from "./budget-verifier";

const verifiers = [...builtInVerifiers, budget];
const task = "List 2 picnic foods with prices, on a budget of $20.";

test.each([
  ["- Bread, $4.10\n- Cheese, $15.90", "passed", "Verified: 2 items, a total of at most $20; not judged"],
  ["- Bread, $4\n- Lobster, $30", "failed", "Asked for $20 at most, spent $34"],
  ["- Bread, $4", "failed", "Asked for 2 items, gave 1"],
  ["- Bread\n- Cheese", "inconclusive", "The answer gives no prices"],
])("a verifier of one's own runs beside the built-in ones on %j", async (output, verdict, reason) => {
  expect(await verifyCase({ task, output }, verifiers)).toMatchObject({ verdict, reason });
});

test.each(["- Bread, $4\n- Lobster, $30", "- Bread\n- Cheese"])(
  "its verdict on %j is not taken for a run that a budget stopped",
  async (output) => expect((await verifyCase({ task, output }, verifiers)).cause).toBe("budget-check"),
);

test("a case's checks set its options", async () => {
  const checks = [{ verifier: "budget", options: { dollars: 3 } }];
  const run = await verifyCase({ id: 7, task: "Plan lunch.", output: "Soup for $5.", checks }, verifiers);
  expect(run).toMatchObject({ id: "7", verdict: "failed" });
  expect(run.findings.at(-1)).toMatchObject({ verifier: "budget", observed: 5, range: [9, 11] });
});

test.each([
  [{ task }, verifiers, 'no "output"'],
  [{ task: " ", output: "Soup" }, verifiers, "The task is empty"],
  [{ task, output: "Soup", checks: [{ verifier: "budget" }] }, verifiers, "The budget check is invalid"],
  [{ task, output: "Soup" }, [budget, budget], 'Two verifiers have the id "budget"'],
])("a mistake is the caller's error and no verdict: %j", async (input, given, message) => {
  const error = await verifyCase(input, given).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("the package exports nothing else", async () => {
  const names = Object.keys(await import("@crosscheck/core")).sort();
  expect(names).toEqual(["InputError", "builtInVerifiers", "verifyCase", "z"]);
});
