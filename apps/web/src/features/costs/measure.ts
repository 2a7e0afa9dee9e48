import { formatDollars } from "@crosscheck/core/ledger/format-usage";
import { knownCounts, type Totals } from "@crosscheck/core/ledger/totals";
import { formatNumber } from "@crosscheck/core/text/format";
import type { Usage } from "@crosscheck/server/ledger/usage";

/** What the page's figures and charts are in. */
export type Measure = "cost" | "tokens";

/** Dollars lead only where they tell most of the story. */
export function leadingMeasure({ costUsd, calls, unpricedCalls }: Usage): Measure {
  return Number(costUsd) > 0 && unpricedCalls * 2 <= calls ? "cost" : "tokens";
}

export function tokensOf({ inputTokens, outputTokens }: Totals): number {
  return inputTokens + outputTokens;
}

/** For drawing and comparing. What is shown comes from `figureOf`, which keeps unknown apart from zero. */
export function sizeOf(usage: Totals, measure: Measure): number {
  return measure === "cost" ? Number(usage.costUsd) : tokensOf(usage);
}

export function countText(tokens: number | null): string {
  return tokens === null ? "Unreported" : formatNumber(tokens);
}

export function figureOf(usage: Totals & Partial<Usage>, measure: Measure): string {
  if (usage.calls === 0) return "–";
  if (measure === "tokens") return countText(knownCounts(usage).total);
  if (usage.costUsd === null)
    return (usage.unpricedCalls ?? usage.calls - usage.unknownCalls) > 0 ? "Unpriced" : "Unreported";
  return usage.freeCalls === usage.calls ? "Free" : formatDollars(usage.costUsd);
}
