import Big from "big.js";
import { z } from "zod";
import type { Call } from "./call";

export const totalsSchema = z.object({
  calls: z.int(),
  inputTokens: z.int().describe("Sum of the reported counts."),
  outputTokens: z.int().describe("Sum of the reported counts."),
  unknownCalls: z.int().describe("Calls with a missing count, which the sums leave out."),
  clientCalls: z.int().describe("Calls whose counts a client sent, which the sums include."),
  costUsd: z.string().nullable().describe("Sum over the calls that have a cost. Null when none has."),
  uncostedCalls: z.int().describe("Calls that `costUsd` leaves out."),
});

export type Totals = z.infer<typeof totalsSchema>;

type Counted = Pick<Call, "inputTokens" | "outputTokens" | "costUsd"> & { source?: string };

/** Each side's sum. Null where counts are missing and none was reported, since that is not 0. */
export function knownCounts({
  inputTokens,
  outputTokens,
  unknownCalls,
}: Totals): Record<"input" | "output" | "total", number | null> {
  const known = (sum: number): number | null => (sum === 0 && unknownCalls > 0 ? null : sum);
  return { input: known(inputTokens), output: known(outputTokens), total: known(inputTokens + outputTokens) };
}

export function totalsOf(calls: Counted[]): Totals {
  const costs = calls.flatMap(({ costUsd }) => costUsd ?? []);
  return {
    calls: calls.length,
    inputTokens: calls.reduce((sum, call) => sum + (call.inputTokens ?? 0), 0),
    outputTokens: calls.reduce((sum, call) => sum + (call.outputTokens ?? 0), 0),
    unknownCalls: calls.filter((call) => call.inputTokens === null || call.outputTokens === null).length,
    clientCalls: calls.filter(({ source }) => source === "client").length,
    costUsd: costs.length === 0 ? null : costs.reduce((sum, cost) => sum.plus(cost), new Big(0)).toFixed(),
    uncostedCalls: calls.length - costs.length,
  };
}
