import { expect, test } from "vitest";
import { failureTrend } from "./failure-rise";

test.each([
  ["a clear rise", [20, 50], [50, 1000], "risen"],
  ["too few runs", [19, 19], [50, 1000], "unclear"],
  ["no baseline", [50, 50], [0, 5], "unclear"],
  ["a rise that chance explains", [4, 20], [50, 1000], "unclear"],
  ["a certain rise that is small", [1200, 10_000], [5000, 100_000], "unclear"],
  ["a rate that is high as ever", [26, 50], [500, 1000], "normal"],
  ["a fall", [0, 500], [500, 1000], "normal"],
])("%s", (_, [failed, runs], [failedBefore, runsBefore], trend) => {
  expect(
    failureTrend({ failed, runs }, { failed: failedBefore, runs: runsBefore }, { points: 10, leastRuns: 20 }),
  ).toBe(trend);
});
