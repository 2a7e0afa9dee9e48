import type { Result } from "../run/result";

/** The runs that have a verdict, which a pass rate is a share of. */
export function finishedRuns({ passed, failed, inconclusive, unchecked }: Record<Result, number>): number {
  return passed + failed + inconclusive + unchecked;
}
