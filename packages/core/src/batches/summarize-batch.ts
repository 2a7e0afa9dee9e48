import Big from "big.js";
import { z } from "zod";
import type { Totals } from "../ledger/totals";
import { resultOf } from "../run/result";
import { type Cluster, clusteredRate } from "../statistics/clustered-rate";
import { mean, meanInterval } from "../statistics/mean-interval";
import { atFirstDraft, groupBy, type ResultRow } from "./result-row";

export const intervalSchema = z.object({ low: z.number(), high: z.number() }).describe("95%.");

export const estimateSchema = z.object({ value: z.number(), ...intervalSchema.shape });

export const batchSummarySchema = z.object({
  counts: z.object({
    passed: z.int(),
    failed: z.int(),
    inconclusive: z.int().describe("Without the unchecked."),
    unchecked: z.int().describe("Nothing was found wrong, and the pass was not earned."),
    pending: z.int(),
    cancelled: z.int(),
  }),
  stoppedByBudget: z
    .int()
    .describe("Of the inconclusive runs, those that a budget stopped. No rate counts them."),
  passRate: estimateSchema
    .nullable()
    .describe(
      "Passed runs among those with a verdict, inconclusive and unchecked ones included, from 0 to 1. The 95% interval is Wilson's, clustered by case.",
    ),
  firstPassRate: estimateSchema
    .nullable()
    .describe(
      "The same for the first drafts, before any repair or revision. Null too for stored drafts that were checked again.",
    ),
  scores: z
    .array(
      z.object({
        scale: z.string().describe("The judge and the rubric's version."),
        cases: z.int(),
        value: z.number().describe("The mean of the cases' mean composites."),
        interval: intervalSchema.nullable(),
      }),
    )
    .describe("One entry for each scale, since scores on different scales do not compare."),
});

export type BatchSummary = z.infer<typeof batchSummarySchema>;

export function summarizeBatch(rows: readonly ResultRow[]): BatchSummary {
  const scored = rows.filter(({ score }) => score !== null);
  const scores = [...groupBy(scored, ({ scale }) => scale)].flatMap(([scale, own]) => {
    const cases = [...byCase(own).values()].map(meanScore);
    const estimate = meanInterval(cases);
    if (scale === null || !estimate) return [];
    const { value, interval } = estimate;
    const within = interval && { low: Math.max(0, interval.low), high: Math.min(10, interval.high) };
    return { scale, cases: cases.length, value, interval: within };
  });
  return {
    ...countResults(rows),
    passRate: passRateOf(rows),
    firstPassRate: passRateOf(atFirstDraft(rows) ?? []),
    scores: scores.sort((a, b) => (a.scale < b.scale ? -1 : 1)),
  };
}

export type Counted = Pick<BatchSummary, "counts" | "stoppedByBudget">;

/** A row with `runs` stands for so many. */
export function countResults(
  rows: readonly (Pick<ResultRow, "verdict" | "cause" | "cancelled"> & { runs?: number })[],
): Counted {
  const counts = { passed: 0, failed: 0, inconclusive: 0, unchecked: 0, pending: 0, cancelled: 0 };
  let stoppedByBudget = 0;
  for (const row of rows) {
    counts[resultOf(row) ?? (row.cancelled ? "cancelled" : "pending")] += row.runs ?? 1;
    if (isStopped(row)) stoppedByBudget += row.runs ?? 1;
  }
  return { counts, stoppedByBudget };
}

function isStopped({ verdict, cause }: Pick<ResultRow, "verdict" | "cause">): boolean {
  return verdict === "inconclusive" && cause === "budget";
}

export function passRateOf(rows: readonly ResultRow[]): BatchSummary["passRate"] {
  return clusteredRate([...byCase(rows.filter((row) => !isStopped(row))).values()].map(passesOf));
}

/** All that was spent, on judges and failed runs too, for each run that passed. Null without a cost or a pass. */
export function costPerVerified({ costUsd }: Pick<Totals, "costUsd">, passed: number): string | null {
  return costUsd === null || passed === 0 ? null : new Big(costUsd).div(passed).prec(8).toFixed();
}

export function byCase<Row extends Pick<ResultRow, "caseId">>(rows: readonly Row[]): Map<string, Row[]> {
  return groupBy(rows, ({ caseId }) => caseId);
}

export function passesOf(rows: readonly Pick<ResultRow, "verdict">[]): Cluster {
  const cluster = { successes: 0, trials: 0 };
  for (const { verdict } of rows) {
    if (verdict !== null) cluster.trials++;
    if (verdict === "passed") cluster.successes++;
  }
  return cluster;
}

export function meanScore(rows: readonly Pick<ResultRow, "score">[]): number {
  return mean(rows.flatMap(({ score }) => score ?? []));
}
