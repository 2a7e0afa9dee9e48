import { type Interval, wilson } from "../statistics/wilson";
import { plural } from "../text/format";

/** How two raters split the same items. The counts may be weighted. */
export interface Agreement {
  bothYes: number;
  firstOnly: number;
  secondOnly: number;
  bothNo: number;
}

/** Agreement beyond chance: 1 is perfect, 0 is chance. Null when both raters only ever gave one answer. */
export function cohensKappa({ bothYes, firstOnly, secondOnly, bothNo }: Agreement): number | null {
  const byChance =
    (bothYes + firstOnly) * (firstOnly + bothNo) + (bothYes + secondOnly) * (secondOnly + bothNo);
  return byChance === 0 ? null : (2 * (bothYes * bothNo - firstOnly * secondOnly)) / byChance;
}

export interface WeightedSample {
  weight: number;
  successes: number;
  trials: number;
}

/**
 * A weighted sum of independent shares. Its 95% interval adds the margins of their Wilson intervals in
 * quadrature, which for weights of 1 and -1 is Newcombe's method. Null when a share has no trials.
 */
export function weightedRate(samples: WeightedSample[]): { value: number; interval: Interval } | null {
  let [value, below, above] = [0, 0, 0];
  for (const { weight, successes, trials } of samples) {
    const interval = wilson(successes, trials);
    if (!interval) return null;
    const share = successes / trials;
    const margins = [weight * (interval.low - share), weight * (interval.high - share)];
    value += weight * share;
    below += Math.min(...margins) ** 2;
    above += Math.max(...margins) ** 2;
  }
  return { value, interval: { low: value - Math.sqrt(below), high: value + Math.sqrt(above) } };
}

/** The work to which a judge gave one verdict, and what people made of the part that they reviewed. */
export interface Stratum {
  total: number;
  good: number;
  bad: number;
}

export interface Calibration {
  passed: Stratum;
  failed: Stratum;
  /** The share of the work that people would call good. Null, like `kappa`, while there are too few reviews. */
  corrected: { value: number; interval: Interval } | null;
  kappa: number | null;
  /** What is needed before there are figures. */
  tooFew: string | null;
}

const fewestReviews = 10;

/**
 * Every failure is offered for review but only a sample of the passes, so each review is weighted by the
 * work that it stands for. Taken at face value, the reviews would make any judge look too harsh.
 */
export function calibrate(passed: Stratum, failed: Stratum): Calibration {
  const reviewed = ({ good, bad }: Stratum): number => good + bad;
  const lacking = (stratum: Stratum): number => Math.min(fewestReviews, stratum.total) - reviewed(stratum);
  const needs = [
    lacking(passed) > 0 && plural(lacking(passed), "more randomly drawn pass", "more randomly drawn passes"),
    lacking(failed) > 0 && plural(lacking(failed), "more failure"),
  ].filter(Boolean);
  const whole = passed.total + failed.total;
  if (needs.length > 0 || whole < fewestReviews) {
    const advice =
      whole < fewestReviews ? `It takes at least ${fewestReviews}.` : `Review ${needs.join(" and ")}.`;
    return { passed, failed, corrected: null, kappa: null, tooFew: `Too few reviews to tell. ${advice}` };
  }
  const corrected = weightedRate(
    [passed, failed]
      .filter(({ total }) => total > 0)
      .map((stratum) => ({
        weight: stratum.total / whole,
        successes: stratum.good,
        trials: reviewed(stratum),
      })),
  );
  const scaled = (stratum: Stratum, count: number): number =>
    count && (count * stratum.total) / reviewed(stratum);
  const kappa = cohensKappa({
    bothYes: scaled(passed, passed.good),
    firstOnly: scaled(passed, passed.bad),
    secondOnly: scaled(failed, failed.good),
    bothNo: scaled(failed, failed.bad),
  });
  return { passed, failed, corrected, kappa, tooFew: null };
}
