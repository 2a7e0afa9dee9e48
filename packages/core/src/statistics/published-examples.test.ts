import { expect, test } from "vitest";
import { clusteredRate, effectiveTrials } from "./clustered-rate";
import { meanInterval, t95 } from "./mean-interval";
import { pairedRates, signTest } from "./paired-rates";
import { wilson } from "./wilson";

const rounded = ({ low, high }, digits = 4) => [low, high].map((bound) => Number(bound.toFixed(digits)));
const clusters = (text) =>
  text
    .split(" ")
    .map((each) => ({ successes: Number(each.split("/")[0]), trials: Number(each.split("/")[1]) }));

// Newcombe (1998), Statistics in Medicine 17:857, table II, method 3.
test.each([
  [81, 263, [0.2553, 0.3662]],
  [15, 148, [0.0624, 0.1605]],
  [0, 20, [0, 0.1611]],
  [1, 29, [0.0061, 0.1718]],
])("Wilson's interval for %i of %i", (successes, trials, bounds) => {
  expect(rounded(wilson(successes, trials))).toEqual(bounds);
});

// Weil's litters of rats, the example of Rao and Scott (1992), Biometrics 48:577.
test.each([
  ["13/13 12/12 9/9 9/9 8/8 8/8 12/13 11/12 9/10 9/10 8/9 11/13 4/5 5/7 7/10 7/10", 158, 1.232495],
  ["12/12 11/11 10/10 9/9 10/11 9/10 9/10 8/9 8/9 4/5 7/9 4/7 5/10 3/6 3/10 0/7", 145, 3.952861],
])("the design effect of %s", (litters, pups, effect) => {
  expect(pups / effectiveTrials(clusters(litters))).toBeCloseTo(effect, 6);
});

test("repeats that always agree are worth one trial a case", () => {
  expect(clusteredRate(clusters("5/5 5/5 5/5 0/5"))).toEqual({ value: 0.75, ...wilson(3, 4) });
  expect(clusteredRate(clusters("5/5 5/5"))).toEqual({ value: 1, ...wilson(2, 2) });
});

test("there is no rate without trials", () => {
  expect([clusteredRate([]), clusteredRate(clusters("0/0")), pairedRates([])]).toEqual([null, null, null]);
});

// Newcombe (1998), Statistics in Medicine 17:2635, table III, method 10.
test.each([
  [36, 12, 2, 0, [0.0569, 0.3404]],
  [20, 12, 2, 16, [0.0562, 0.3292]],
  [18, 12, 2, 18, [0.0562, 0.329]],
  [36, 14, 0, 0, [0.1528, 0.4167]],
  [35, 14, 0, 1, [0.1461, 0.4175]],
  [2, 97, 1, 0, [0.8721, 0.9854]],
  [54, 0, 0, 0, [-0.0664, 0.0664]],
])(
  "the paired difference for %i both, %i gained, %i lost, %i neither",
  (both, gained, lost, neither, bounds) => {
    const pairs = (count, a, b) =>
      Array(count).fill({ before: { successes: a, trials: 1 }, after: { successes: b, trials: 1 } });
    const all = [...pairs(both, 1, 1), ...pairs(gained, 0, 1), ...pairs(lost, 1, 0), ...pairs(neither, 0, 0)];
    expect(rounded(pairedRates(all).difference)).toEqual(bounds);
  },
);

// Fagerland, Lydersen and Laake (2013), BMC Medical Research Methodology 13:91, the exact conditional test.
test("the exact paired test", () => {
  expect(signTest(1, 7)).toBeCloseTo(0.0703, 4);
  expect(signTest(16, 6)).toBeCloseTo(0.0525, 4);
  expect([signTest(0, 0), signTest(4, 4)]).toEqual([1, 1]);
});

test("the exact test holds where its terms are too small for a float", () => {
  expect(signTest(50_310, 49_690)).toBeCloseTo(0.0503, 4);
});

// Student (1908), the hours of sleep gained by ten patients.
test("the interval of a mean", () => {
  const { value, interval } = meanInterval([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]);
  expect(value).toBeCloseTo(1.58, 10);
  expect(rounded(interval)).toEqual([0.7001, 2.4599]);
  expect([1, 4, 8, 10, 30, 120].map((degrees) => t95(degrees).toFixed(3)).join(" ")).toBe(
    "12.706 2.776 2.306 2.228 2.042 1.980",
  );
});
