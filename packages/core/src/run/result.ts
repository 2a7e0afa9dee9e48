import type { Verdict } from "./run-event";

/** The cause of a run that nothing is wrong with, and whose pass was not earned. */
export const unchecked = "unchecked";

/** A verdict as it is counted, filtered and shown: unchecked runs stand apart from broken machinery. */
export type Result = Verdict | typeof unchecked;

export function resultOf({
  verdict,
  cause,
}: {
  verdict: Verdict | null;
  cause?: string | null;
}): Result | null {
  return verdict === "inconclusive" && cause === unchecked ? unchecked : verdict;
}
