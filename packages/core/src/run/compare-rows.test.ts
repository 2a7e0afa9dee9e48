import { expect, it } from "vitest";
import { checkOutput } from "../testing/check-output";
import { listOf } from "../testing/scripted-model";
import { compareRows } from "./compare-rows";

async function rowsFor(input) {
  const { plan, ...verification } = await checkOutput(input);
  return compareRows(plan, verification).rows.map((row) => [
    row.asked,
    row.said[0]?.claimed,
    row.measured,
    row.status,
  ]);
}

it("puts a claim in the row of the demand that it is about", async () => {
  expect(await rowsFor({ task: "List 5 fruits.", output: `Here are 5 fruits:\n\n${listOf(4)}` })).toEqual([
    ["5 items", 5, "4 items", "failed"],
  ]);
});

it("fails the row of a demand that is met but misreported", async () => {
  expect(
    await rowsFor({ task: "List at least 3 fruits.", output: `Here are 5 fruits:\n\n${listOf(4)}` }),
  ).toEqual([["at least 3 items", 5, "4 items", "failed"]]);
});

it("gives a row of its own to another claim, and to a standing check that failed", async () => {
  const estimate = {
    task: "Describe tea.",
    output: "Tea is a drink. This answer used about 400 tokens.",
    usage: { outputTokens: 12 },
  };
  expect(await rowsFor(estimate)).toEqual([[null, 400, expect.stringContaining("12"), "warning"]]);
  expect(await rowsFor({ task: "Describe tea.", output: "" })).toContainEqual([
    "a complete answer",
    undefined,
    expect.any(String),
    "failed",
  ]);
});

it("gives a row to each demand that code does not check", () => {
  const demands = [
    ["5 tips", "code"],
    ["in rhyme", "judge"],
    ["in order", "judge"],
    ["in verse", "judge"],
    ["for a child", "waived"],
    ["without jargon", null],
  ].map(([text, checkedBy]) => ({ text, range: [0, 1], checkedBy }));
  const quoted = { quote: "cat, hat", evidence: "found", file: null, range: [0, 8] };
  const judgement = {
    demands: [
      { ...quoted, demand: 1, met: true, reason: "It rhymes." },
      { ...quoted, demand: 2, met: false, reason: "" },
    ],
  };
  expect(compareRows({ checks: [] }, { findings: [], claims: [], demands, judgement }).rows).toMatchObject([
    { asked: "in rhyme", measured: "the judge says yes", status: "passed", notes: ["It rhymes."], quoted },
    { asked: "in order", measured: "the judge says no", status: "failed", notes: [] },
    { asked: "in verse", measured: "left to the judge", status: "noted" },
    { asked: "for a child", measured: "waived", status: "noted" },
    { asked: "without jargon", measured: "not checked", status: "unchecked" },
  ]);
});

it("names the planner beside a check that it made", async () => {
  const { plan, ...verification } = await checkOutput({ task: "List 5 fruits.", output: listOf(5) });
  const checks = plan.checks.map((check) =>
    check.origin === "task" ? { ...check, origin: "planner", planner: "ollama/reader" } : check,
  );
  expect(compareRows({ checks }, verification).rows).toMatchObject([{ planner: "ollama/reader" }]);
});
