import { expect, it } from "vitest";
import { shippedRubrics } from "../judge/shipped-rubrics";
import { runSpecSchema } from "./run-spec";
import { storedSpec } from "./upgrade-spec";

const released = {
  task: "List 5 fruits.",
  context: [],
  plan: { type: "enumerated", checks: [] },
  given: { output: "1. Apples", files: null, usage: { inputTokens: 3, outputTokens: 4 } },
  producer: null,
  judge: "ollama/judge",
  panel: [],
  rubric: shippedRubrics.enumerated,
  settings: { rounds: 3, threshold: 8, criterionFloor: 5, maxOutputTokens: 4096 },
};

it("reads a specification without a version as a valid one of today's, with all that it had", () => {
  const spec = storedSpec(JSON.stringify(released));
  expect(runSpecSchema.parse(spec)).toEqual({ ...released, version: 2 });
  expect(storedSpec(JSON.stringify(spec))).toEqual(spec);
});

it("refuses a newer version", () => {
  expect(() => storedSpec(JSON.stringify({ ...released, version: 3 }))).toThrow(/newer version/);
});
