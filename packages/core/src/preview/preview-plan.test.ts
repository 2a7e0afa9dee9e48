import { expect, it } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { previewCase, previewPlan } from "./preview-plan";
import { suggestCheck } from "./suggest-check";

it.each([
  ["Nenne 5 Städte", "5 items"],
  ["Escribe como máximo 50 palabras", "at most 50 words"],
  ["Donne au moins 3 conseils", "at least 3 items"],
  ["no more than two short sentences", "at most 2 sentences"],
  ["Nenne 3 Vorteile und 4 Nachteile", undefined],
  ["Nur Filme von 1999", undefined],
  ["in alphabetical order", undefined],
])("suggests for %j: %s", (text, asked) => {
  expect(suggestCheck({ text, range: [0, text.length], checkedBy: null }, [], builtInVerifiers)?.asked).toBe(
    asked,
  );
});

it("suggests nothing from a number that a check has read", () => {
  const outer = { text: "a sonnet of 14 lines", range: [0, 20], checkedBy: null };
  expect(
    suggestCheck(outer, [outer, { text: "14 lines", range: [12, 20], checkedBy: "code" }], builtInVerifiers),
  ).toBeNull();
});

it("plans with the valid edits, and says what is wrong with each of the others", () => {
  const { plan, checks, waivers } = previewPlan(
    {
      task: "List 3 pros and 4 cons",
      checks: [
        { verifier: "item-count", demand: "3 pros", options: { min: 9, max: 3 } },
        { verifier: "item-count", demand: "4 cons", options: { count: 2 } },
        { verifier: "item-count", demand: "2 risks", options: { count: 2 } },
      ],
      waive: ["in rhyme"],
    },
    builtInVerifiers,
  );
  expect(checks.filter(({ origin }) => origin === "user")).toMatchObject([
    { asked: null, problem: expect.stringContaining("more than max") },
    { asked: "2 items", demands: ["4 cons"], problem: null },
    { problem: expect.stringContaining("is not in the task") },
  ]);
  expect(waivers).toMatchObject([{ problem: expect.stringContaining("is not in the task") }]);
  expect(plan.checks.flatMap(({ options }) => options.min ?? [])).toEqual([3, 2]);
});

it("tells a suite's checks from a case's, and keeps their variables", () => {
  const shared = { verifier: "keywords", options: { terms: ["{{topic}}"] } };
  const own = { verifier: "item-count", demand: "{{count}} uses", options: { min: "{{count}}" } };
  const { checks } = previewCase(
    {
      settings: { template: "List {{count}} uses of {{topic}}.", checks: [shared] },
      case: { variables: { count: 3, topic: "tea" }, checks: [own] },
    },
    builtInVerifiers,
  );
  expect(checks.filter(({ origin }) => origin !== "standing")).toMatchObject([
    { origin: "task", given: { demand: "3 uses" } },
    { origin: "suite", given: shared, asked: expect.stringContaining("tea") },
    { origin: "user", given: own, asked: "at least 3 items", demands: ["3 uses"] },
  ]);
});
