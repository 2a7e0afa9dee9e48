import { expect, it } from "vitest";
import { caseForm, formCase, unfilledVariables } from "./case-form";

it.each([
  [{ task: "List {{count}} uses of {{Main Topic}}.", variables: { count: 0 } }, {}, ["main_topic"]],
  [{ task: "Say hello.", system: "You are {{role}}.", variables: { notes: "" } }, {}, ["role"]],
  [{ variables: { topic: " " } }, { template: "Explain {{topic}} in {{count}} words." }, ["topic"]],
  [{ task: "Own.", variables: { topic: "" } }, { template: "Explain {{topic}}." }, []],
  [{ task: "Why {{x}}?", variables: { X: false } }, { template: "Briefly: {{task}}" }, []],
])("finds the unfilled variables of %j", (entry, settings, names) => {
  expect(unfilledVariables(caseForm(entry), settings)).toEqual(names);
});

it("keeps the types of an expected answer and of variables through an edit", () => {
  const entry = { task: "Add.", expected: [4, 5], variables: { n: 2, zip: "10" } };
  expect(formCase(caseForm(entry), entry)).toMatchObject(entry);
  const edited = {
    ...caseForm(entry),
    expected: '["a", "b"]',
    variables: [
      ["n", "3"],
      ["zip", "11"],
    ],
  };
  expect(formCase(edited, entry)).toMatchObject({ expected: ["a", "b"], variables: { n: 3, zip: "11" } });
});
