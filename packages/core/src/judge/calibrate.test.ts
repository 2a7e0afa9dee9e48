import { expect, it } from "vitest";
import { calibrate, cohensKappa, weightedRate } from "./calibrate";

// The tables of Wikipedia's article on Cohen's kappa, which statsmodels also checks against.
it.each([
  [20, 5, 10, 15, 0.4],
  [45, 15, 25, 15, 0.1304],
  [25, 35, 5, 35, 0.2593],
])("gives the published kappa for %i, %i, %i, %i", (bothYes, firstOnly, secondOnly, bothNo, kappa) => {
  expect(cohensKappa({ bothYes, firstOnly, secondOnly, bothNo })).toBeCloseTo(kappa, 4);
});

// Newcombe (1998), "Interval estimation for the difference between independent proportions", method 10.
it.each([
  [56, 70, 48, 80, 0.0524, 0.3339],
  [9, 10, 3, 10, 0.1705, 0.809],
])("gives the published interval for %i/%i less %i/%i", (a, m, b, n, low, high) => {
  const { interval } = weightedRate([
    { weight: 1, successes: a, trials: m },
    { weight: -1, successes: b, trials: n },
  ]);
  expect(interval).toEqual({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

it("weights a sample of the passes and all of the failures by the work that they stand for", () => {
  const { corrected, kappa, tooFew } = calibrate(
    { total: 800, good: 45, bad: 5 },
    { total: 200, good: 30, bad: 170 },
  );
  expect(corrected.value).toBeCloseTo(0.75, 10);
  expect(corrected.interval).toEqual({ low: expect.closeTo(0.659, 3), high: expect.closeTo(0.797, 3) });
  // 720, 80, 30, 170: they agree on 0.89, and would on 0.65 by chance.
  expect(kappa).toBeCloseTo(0.24 / 0.35, 10);
  expect(tooFew).toBeNull();
});

it.each([
  [
    { total: 800, good: 0, bad: 0 },
    { total: 200, good: 30, bad: 170 },
    "Review 10 more randomly drawn passes.",
  ],
  [
    { total: 80, good: 9, bad: 0 },
    { total: 3, good: 0, bad: 1 },
    "Review 1 more randomly drawn pass and 2 more failures.",
  ],
  [{ total: 2, good: 2, bad: 0 }, { total: 1, good: 0, bad: 1 }, "It takes at least 10."],
])("says when there are too few reviews, case %#", (passed, failed, advice) => {
  expect(calibrate(passed, failed)).toMatchObject({
    corrected: null,
    kappa: null,
    tooFew: `Too few reviews to tell. ${advice}`,
  });
});

it("shows that a judge which passes everything agrees only by chance", () => {
  const none = { total: 0, good: 0, bad: 0 };
  expect(calibrate({ total: 100, good: 12, bad: 8 }, none)).toMatchObject({
    corrected: { value: 0.6 },
    kappa: 0,
  });
  expect(calibrate({ total: 100, good: 20, bad: 0 }, none).kappa).toBeNull();
});
