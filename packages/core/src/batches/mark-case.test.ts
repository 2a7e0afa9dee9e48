import { expect, test } from "vitest";
import { markCase } from "./mark-case";

/** One word a batch and one letter a repeat, then the suite's version, then a star for another judge. */
const outcomes = (text) =>
  text.split(" ").map((word) => ({
    passed: word.split("p").length - 1,
    failed: word.split("f").length - 1,
    suiteVersion: Number(word.match(/\d/)?.[0] ?? 1),
    judging: word.endsWith("*") ? "other" : "usual",
  }));

test.each([
  ["p p p", null],
  ["f f f", null],
  ["f p", null],
  ["p f", "regressed"],
  ["pp pp ff ff", "regressed"],
  ["p f i", "regressed"],
  ["p f i*", "regressed"],
  ["p i", null],
  ["p f p", "flaky"],
  ["f p f", "flaky"],
  ["ppf", "flaky"],
  ["p1 f2 p3", null],
  ["pf1 pp2", null],
  ["p1 f2", "regressed"],
  ["p f*", null],
  ["p f* p", null],
])("%s is marked %s", (text, mark) => {
  expect(markCase(outcomes(text))).toBe(mark);
});
