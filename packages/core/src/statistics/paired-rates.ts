import { type Cluster, type Estimate, effectiveTrials } from "./clustered-rate";
import { mean } from "./mean-interval";
import { wilson } from "./wilson";

/** The exact two-sided p-value for a split between two equally likely sides. On pairs it is McNemar's exact test. */
export function signTest(up: number, down: number): number {
  const count = up + down;
  // In logarithms, because 2 to the power of -1,100 is already zero.
  let logChance = -count * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(up, down); k++) {
    tail += Math.exp(logChance);
    logChance += Math.log((count - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}

export interface PairedRates {
  before: Estimate;
  after: Estimate;
  /** After minus before. */
  difference: Estimate;
}

/**
 * Two rates measured on the same units, and their difference with Newcombe's 95% interval (1998, method 10).
 * Each unit weighs the same on both sides, however many trials it had on each.
 */
export function pairedRates(pairs: readonly { before: Cluster; after: Cluster }[]): PairedRates | null {
  const before = sideOf(pairs.map((pair) => pair.before));
  const after = sideOf(pairs.map((pair) => pair.after));
  if (!before || !after) return null;
  const [a, b] = [before.rate, after.rate];
  const phi = correlation(before.shares, after.shares);
  const reach = (x: number, y: number): number => Math.sqrt(Math.max(0, x * x - 2 * phi * x * y + y * y));
  const value = b.value - a.value;
  const low = value - reach(b.value - b.low, a.high - a.value);
  const high = value + reach(b.high - b.value, a.value - a.low);
  return { before: a, after: b, difference: { value, low, high } };
}

function sideOf(clusters: Cluster[]): { shares: number[]; rate: Estimate } | null {
  const shares = clusters.map(({ successes, trials }) => successes / trials);
  // The harmonic mean is the size that equally weighted clusters of unequal sizes amount to.
  const size = 1 / mean(clusters.map(({ trials }) => 1 / trials));
  const effective = effectiveTrials(shares.map((share) => ({ successes: share * size, trials: size })));
  const value = mean(shares);
  const interval = wilson(value * effective, effective);
  return interval && { shares, rate: { value, ...interval } };
}

/** Pearson's, with Newcombe's continuity correction when it is positive. */
function correlation(xs: number[], ys: number[]): number {
  const products = (first: number[], second: number[]): number => {
    const [u, v] = [mean(first), mean(second)];
    return first.reduce((sum, x, index) => sum + (x - u) * ((second[index] ?? v) - v), 0);
  };
  const spread = Math.sqrt(products(xs, xs) * products(ys, ys));
  const shared = products(xs, ys);
  return spread < 1e-9 ? 0 : (shared > 0 ? Math.max(0, shared - 0.5) : shared) / spread;
}
