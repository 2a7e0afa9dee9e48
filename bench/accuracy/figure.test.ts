import { expect, test } from "vitest";
import { holds, resultOf } from "./figure";

test.each([
  ["at least", 85, 100, "met"],
  ["at least", 84, 100, "missed"],
  ["at most", 85, 100, "met"],
  ["at most", 86, 100, "missed"],
  ["at most", 0, 0, "no rows"],
] as const)("a target of %s 85 percent with %i of %i is %s", (direction, count, of, result) => {
  expect(resultOf({ set: "set", measure: "measure", direction, target: 85, count, of })).toBe(result);
});

test("a known miss stays a miss, and holds only while it gets no worse", () => {
  const figure = { set: "set", measure: "measure", direction: "at least", target: 70, reached: 55, of: 100 };
  expect(resultOf({ ...figure, count: 55 })).toBe("missed");
  expect([55, 54].map((count) => holds({ ...figure, count }))).toEqual([true, false]);
});
