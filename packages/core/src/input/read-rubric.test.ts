import { expect, it } from "vitest";
import { rubricChoiceSchema } from "../judge/rubric";
import { resolveRubricLocally, shippedRubrics } from "../judge/shipped-rubrics";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { readRubric, writeRubric } from "./read-rubric";

const yaml =
  "id: support\ncriteria:\n  - id: tone\n    question: Is it kind?\n    anchors:\n      2: rude\nrequired:\n  - id: honest\n    question: No false promise?\n";
const rubric = {
  id: "support",
  version: 1,
  criteria: [{ id: "tone", weight: 1, question: "Is it kind?", anchors: { 2: "rude" } }],
  required: [{ id: "honest", question: "No false promise?" }],
};

it.each([
  ["YAML", yaml],
  ["a byte-order mark and CRLF", `\uFEFF${yaml.replaceAll("\n", "\r\n")}`],
  ["a code fence", `\`\`\`yaml\n${yaml}\`\`\`\n`],
  ["no-break spaces", yaml.replaceAll(" ", "\u00A0")],
  ["JSON", JSON.stringify(rubric, null, "\t")],
])("reads %s", (_, text) => {
  expect(readRubric(text, "r", builtInVerifiers)).toEqual(rubric);
});

it.each(Object.values(shippedRubrics))("writes $id as a file that it reads back", (shipped) => {
  expect(readRubric(writeRubric(shipped), "r", builtInVerifiers)).toEqual(shipped);
});

it.each([
  ["", "r holds no rubric"],
  ["id: [", "r, line 1 is not valid YAML"],
  [`id: a\ncriteria: [{${"id, ".repeat(5000)}}]`, 'r, line 2: The key "id" stands twice'],
  [`${yaml}\n---\n${yaml}`, "r holds several YAML documents"],
  ['{"id": ', "r is not valid JSON"],
  ["id: a\ncriteria: []", "at least one scored criterion"],
  [yaml.replace("honest", "tone"), 'Two criteria have the id "tone"'],
  [yaml.replace("honest", "__proto__"), "required.0.id: Use up to 60"],
  [yaml.replace("2: rude", "11: rude"), "whole scores from 0 to 10"],
  [yaml.replace("anchors", "anchor"), 'Unrecognized key: "anchor"'],
  [yaml.replace("    anchors", "    weight: 0\n    anchors"), "criteria.0.weight: Give a weight above 0"],
  ["a: 1\n".repeat(11_000), "more entries than a rubric can hold"],
  ["- ".repeat(200_000), "nested deeper than the limit of 100"],
  [`a: ${"[".repeat(200_000)}`, "nested deeper than the limit of 100"],
  [
    yaml.replace("    anchors", "    cap: {verifier: item_count, max: 3}\n    anchors"),
    'names no verifier: "item_count"',
  ],
  ["x".repeat(500_001), "longer than the limit"],
])("refuses bad file %#", (text, problem) => {
  expect(() => readRubric(text, "r", builtInVerifiers)).toThrow(problem);
});

it("names the faulty field of an embedded rubric", () => {
  const { error } = rubricChoiceSchema.safeParse({ id: "a", criteria: [{ id: "b" }] });
  expect(error.issues[0].message).toBe("criteria.0.question: This is missing.");
});

it("lets no other rubric pass for a shipped one", () => {
  expect(resolveRubricLocally("research@1")).toBe(shippedRubrics.research);
  expect(["research@2", "support", "constructor"].map(resolveRubricLocally)).toEqual([null, null, null]);
  expect(() => resolveRubricLocally({ ...rubric, id: "general" })).toThrow("id of a shipped rubric");
});
