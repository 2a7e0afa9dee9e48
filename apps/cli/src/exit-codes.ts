import type { Result } from "@crosscheck/core/run/result";

export const exitCodes = { passed: 0, failed: 1, usage: 2, inconclusive: 3 } as const;

/** A cancelled run has no result and counts as inconclusive. */
export function exitCodeOf(results: (Result | null)[], allowUnchecked = false): number {
  if (results.includes("failed")) return exitCodes.failed;
  const isAllowed = (result: Result | null): boolean =>
    result === "passed" || (allowUnchecked && result === "unchecked");
  return results.every(isAllowed) ? exitCodes.passed : exitCodes.inconclusive;
}
