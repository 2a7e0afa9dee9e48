import { expect, it } from "vitest";
import { caseForm, unfilledVariables } from "./case-form";

it.each([
  [{ task: "List {{count}} uses of {{Main Topic}}.", variables: { count: 0 } }, {}, ["main_topic"]],
  [{ task: "Say hello.", system: "You are {{role}}.", variables: { notes: "" } }, {}, ["role"]],
  [{ variables: { topic: " " } }, { template: "Explain {{topic}} in {{count}} words." }, ["topic"]],
  [{ task: "Own.", variables: { topic: "" } }, { template: "Explain {{topic}}." }, []],
  [{ task: "Why {{x}}?", variables: { X: false } }, { template: "Briefly: {{task}}" }, []],
])("finds the unfilled variables of %j", (entry, settings, names) => {
  expect(unfilledVariables(caseForm(entry), settings)).toEqual(names);
});
