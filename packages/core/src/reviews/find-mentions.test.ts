import { expect, it } from "vitest";
import { findMentions } from "./find-mentions";

const people = ["QA", "QA Lead", "Ops East", "Ops West", "Rédaction (a+b)"].map((name) => ({ name }));

it.each([
  ["@qa, look", ["QA"]],
  ["For @QA Lead and @QA.", ["QA Lead", "QA"]],
  ["(@rédaction (a+b))", ["Rédaction (a+b)"]],
  ["@Rédaction and @Ops", ["Rédaction (a+b)"]],
  ["@QAs and team@QA and @", []],
])("finds who is meant in %j", (text, names) => {
  expect(findMentions(text, people).map((mention) => mention.people[0].name)).toEqual(names);
});
