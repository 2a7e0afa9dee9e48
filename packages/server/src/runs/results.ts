import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { resultOf } from "@crosscheck/core/run/result";
import type { Verdict } from "@crosscheck/core/run/run-event";
import { z } from "zod";

const share = z.number().nullable().describe("A share of `runs`, from 0 to 1. Null without any.");

export const resultsSchema = z.object({
  runs: z.int().describe("Finished runs."),
  passed: z.int(),
  failed: z.int(),
  unchecked: z.int(),
  inconclusive: z.int().describe("Less the unchecked."),
  passRate: share,
  failedShare: share,
  uncheckedShare: share,
});

export type Results = z.infer<typeof resultsSchema>;

/** So many runs that ended alike. */
export interface Endings {
  verdict: Verdict;
  cause: string | null;
  runs: number;
}

export function resultsOf(endings: Endings[]): Results {
  const counts = { passed: 0, failed: 0, unchecked: 0, inconclusive: 0 };
  for (const each of endings) counts[resultOf(each) ?? each.verdict] += each.runs;
  const runs = finishedRuns(counts);
  const shareOf = (part: number): number | null => (runs === 0 ? null : part / runs);
  return {
    runs,
    ...counts,
    passRate: shareOf(counts.passed),
    failedShare: shareOf(counts.failed),
    uncheckedShare: shareOf(counts.unchecked),
  };
}
