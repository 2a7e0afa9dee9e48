import type { LoggedCall } from "@crosscheck/core/input/transcripts/turn";
import { costOf, type Price, type Rates } from "@crosscheck/core/ledger/price";
import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";

type Sums = Record<keyof LoggedCall["usage"], number>;

export type ScanUsage = Omit<Totals, "clientCalls"> & Omit<Sums, "hourCacheWriteTokens">;

const noTokens: Sums = {
  inputTokens: 0,
  outputTokens: 0,
  cachedTokens: 0,
  cacheWriteTokens: 0,
  hourCacheWriteTokens: 0,
  reasoningTokens: 0,
};

const counts = Object.keys(noTokens) as (keyof Sums)[];

/** Adds up calls. Decimal arithmetic is slow, so tokens are summed for each set of rates and priced at the end. */
export class UsageTally {
  private calls = 0;
  private unknownCalls = 0;
  private uncostedCalls = 0;
  private readonly byRates = new Map<Rates | null, Sums>();

  add({ usage }: LoggedCall, price: Price | null): void {
    const isKnown = usage.inputTokens !== null && usage.outputTokens !== null;
    const rates =
      isKnown && price && "inputPerMillion" in price
        ? (price.tiers?.findLast(({ above }) => (usage.inputTokens ?? 0) > above) ?? price)
        : null;
    this.calls++;
    if (!isKnown) this.unknownCalls++;
    if (!rates) this.uncostedCalls++;
    const sums = this.byRates.get(rates) ?? { ...noTokens };
    this.byRates.set(rates, sums);
    for (const name of counts) sums[name] += usage[name] ?? 0;
  }

  total(): ScanUsage {
    const { calls, unknownCalls, uncostedCalls } = this;
    const sum = (name: keyof Sums): number =>
      [...this.byRates.values()].reduce((all, each) => all + each[name], 0);
    const costs = [...this.byRates].flatMap(([rates, sums]) =>
      rates ? [costOf(sums, { ...rates, tiers: [] })] : [],
    );
    return {
      calls,
      inputTokens: sum("inputTokens"),
      cachedTokens: sum("cachedTokens"),
      cacheWriteTokens: sum("cacheWriteTokens"),
      outputTokens: sum("outputTokens"),
      reasoningTokens: sum("reasoningTokens"),
      unknownCalls,
      costUsd: totalsOf(costs.map((costUsd) => ({ inputTokens: 0, outputTokens: 0, costUsd }))).costUsd,
      uncostedCalls,
    };
  }
}
