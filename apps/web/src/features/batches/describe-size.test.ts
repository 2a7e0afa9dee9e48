import { expect, test } from "vitest";
import { describeSize } from "./describe-size";

test.each([
  [[8, 0, 2, 1], "8 cases × 2 producers = 16 runs"],
  [[3, 2, 2, 2], "1 case × 2 producers × 2 repeats + 2 given outputs, verified once = 6 runs"],
  [[3, 1, 2, 1, 3], "2 cases × 3 variants × 2 producers + 1 given output, verified once = 13 runs"],
  [[3, 0, 2, 1, 0], "Choose a variant"],
  [[6, 6, 0, 2], "6 given outputs, verified once = 6 runs"],
  [[6, 6, 2, 1], "Every case brings its output, so choose no producer"],
  [[6, 2, 0, 1], "Choose a producer"],
])("%j is %s", (sizes, text) => {
  expect(describeSize(...sizes)).toBe(text);
});
