import { type Bounds, describeBounds, isWithin, type Noun } from "../text/bounds";
import { formatNumber, plural } from "../text/format";
import type { Range } from "../text/range";
import type { Observation } from "./verifier";

/** Compares what was found with the bounds. A failure points at the first one too many, or else the last. */
export function observeCount(found: Range[], bounds: Bounds, noun: Noun): Observation {
  const count = found.length;
  const asked = describeBounds(bounds, noun);
  const observation = {
    expected: bounds,
    observed: count,
    measured: plural(count, ...noun),
    message: `Asked for ${asked}, gave ${count === 0 ? "none" : formatNumber(count)}`,
  };
  if (isWithin(count, bounds)) return { ...observation, status: "passed" };
  const { min = 0, max = count } = bounds;
  const change = count < min ? `Add at least ${formatNumber(min - count)}` : `Remove ${removal(count, max)}`;
  return {
    ...observation,
    status: "failed",
    range: found[max] ?? found.at(-1) ?? null,
    repair: `The task asks for ${asked} and you gave ${formatNumber(count)}. ${change}.`,
  };
}

function removal(count: number, max: number): string {
  return max === 0 ? "every one" : `at least ${formatNumber(count - max)}`;
}

/**
 * A demand for two or more of anything replaces a file's minimum size. Any scrap is one sentence and is under
 * 200 words, so such a demand only lowers it, to what leaves room for a short answer. An item may be a digit and a
 * break. `bytesEach` is null where the bounds are not for the whole text.
 */
export function leastBytes({ min = 0, max = 0 }: Bounds, bytesEach: number | null = 2): number | null {
  if (min >= 2) return 1;
  const units = min === 1 ? 1 : max;
  // "No bullets" limits nothing but the form.
  return units === 0 || bytesEach === null ? null : Math.ceil(units * bytesEach);
}
