import type { Verdict } from "./run-event";

/** The cause of a run that nothing is wrong with, and whose pass was not earned. */
export const unchecked = "unchecked";

/** A verifier of one's own may have the name of a cause that decides how a run is counted and whether it is reviewed. */
export function causeOf(verifier: string): string {
  return ["budget", "score", unchecked].includes(verifier) ? `${verifier}-check` : verifier;
}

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
