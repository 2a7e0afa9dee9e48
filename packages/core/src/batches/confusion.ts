import { z } from "zod";
import type { LabelPair } from "../verifiers/expected/compared";

export const confusionSchema = z
  .object({
    labels: z.array(z.string()),
    counts: z
      .array(z.array(z.int()))
      .describe("A row for each expected label, of the runs that gave each label."),
    unclear: z.array(z.int()).describe("For each expected label, the runs that settled on none."),
  })
  .nullable()
  .describe("The confusion matrix. Null where the expected answers are no labels.");

export type Confusion = z.infer<typeof confusionSchema>;

const mostLabels = 100;

/** A pair with `runs` stands for so many. */
export function confusionOf(pairs: readonly (LabelPair & { runs?: number })[]): Confusion {
  const named = new Set(pairs.flatMap(({ expected, given }) => [expected, given ?? expected]));
  if (named.size === 0 || named.size > mostLabels) return null;
  const labels = [...named].sort();
  const sums = new Map<string, number>();
  for (const { expected, given, runs = 1 } of pairs) {
    const key = JSON.stringify([expected, given]);
    sums.set(key, (sums.get(key) ?? 0) + runs);
  }
  const runsOf = (expected: string, given: string | null): number =>
    sums.get(JSON.stringify([expected, given])) ?? 0;
  return {
    labels,
    counts: labels.map((expected) => labels.map((given) => runsOf(expected, given))),
    unclear: labels.map((expected) => runsOf(expected, null)),
  };
}

/** The matrix as it is shown: no row for a label that nothing expects, and a last column only if it has runs. */
export function confusionTable({ labels, counts, unclear }: NonNullable<Confusion>): {
  columns: (string | null)[];
  rows: { expected: string; runs: number[] }[];
} {
  const hasUnclear = unclear.some(Boolean);
  const rows = labels.map((expected, index) => ({
    expected,
    runs: [...(counts[index] ?? []), ...(hasUnclear ? [unclear[index] ?? 0] : [])],
  }));
  return {
    columns: hasUnclear ? [...labels, null] : labels,
    rows: rows.filter(({ runs }) => runs.some(Boolean)),
  };
}
