import { expect, test } from "vitest";
import { formatDuration, percent } from "./format";

test.each([
  [0, 0, "–"],
  [0, 5000, "0%"],
  [1, 5000, "<0.1%"],
  [1, 3, "33.3%"],
  [4999, 5000, ">99.9%"],
  [5000, 5000, "100%"],
])("%d of %d reads as %s", (part, whole, text) => {
  expect(percent(part, whole)).toBe(text);
});

test.each([
  [-5, "0 ms"],
  [42.4, "42 ms"],
  [1250, "1.3 s"],
  [59_000, "59 s"],
  [150_000, "2.5 min"],
  [9_000_000, "2.5 h"],
  [100_000_000_000, "1,157 d"],
])("%d ms read as %s", (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text.replace(" ", "\u00a0"));
});
