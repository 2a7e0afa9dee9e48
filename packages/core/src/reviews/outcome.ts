import type { Verdict } from "../run/run-event";

/** What a person says of the work. It stands beside the verdict and never rewrites it. */
export type Outcome = "good" | "bad";

/** An inconclusive verdict says nothing, so nothing overturns it. */
export function overturns(outcome: Outcome, verdict: Verdict | null): boolean {
  return verdict === (outcome === "good" ? "failed" : "passed");
}
