import { expect, it } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { makePlan } from "./make-plan";

it.each([
  ["List 5 best practices for logging.", "enumerated"],
  ["What are the best practices for logging?", "best-practices"],
  ["Research the history of logging.", "research"],
  ["Write a 12-line poem.", "general"],
  ["Fix the typo.\n> research shows", "general"],
])("%j is of type %s", (task, type) => {
  expect(makePlan({ task }, builtInVerifiers).type).toBe(type);
});
