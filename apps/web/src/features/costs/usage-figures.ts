import { clientNote, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import type { Totals } from "@crosscheck/core/ledger/totals";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { PricedTotals, Usage } from "@crosscheck/server/ledger/usage";
import type { Figure } from "@/ui/figure-tiles";
import { figureOf, type Measure, tokensOf } from "./measure";

/** What a figure leaves out, and how much of it is a client's word. */
export function caveatsOf(usage: PricedTotals, measure: Measure): string[] {
  const { unknownCalls, uncostedCalls, unpricedCalls, calls } = usage;
  const missing: [number, string][] =
    measure === "tokens"
      ? [[unknownCalls, "unreported"]]
      : [
          [unpricedCalls, "unpriced"],
          [uncostedCalls - unpricedCalls, "unreported"],
        ];
  // A call that reported one side only is in the sum of tokens, and still leaves something out.
  const hasFigure = measure === "tokens" ? tokensOf(usage) > 0 : uncostedCalls < calls;
  const left = missing
    .filter(([count]) => count > 0 && (hasFigure || count < calls))
    .map(([count, why]) => `${formatNumber(count)} ${why}`);
  return [left.length > 0 && `leaves out ${left.join(" and ")}`, clientNote(usage)].filter(
    (note) => note !== false,
  );
}

/** For a count whose digits would not fit a tile. */
const inWords = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 4,
});

export function tokensFigure(usage: Usage, href: string): Figure {
  const notes = [plural(usage.calls, "call"), ...caveatsOf(usage, "tokens")];
  const value = tokensOf(usage) < 1e8 ? figureOf(usage, "tokens") : inWords.format(tokensOf(usage));
  return { label: "Tokens", value, notes, href };
}

export function spendFigure(usage: Usage, href: string): Figure {
  const notes = [plural(usage.calls, "call"), ...caveatsOf(usage, "cost")];
  return { label: "Spend", value: figureOf(usage, "cost"), notes, href };
}

/** For a batch or an audit, whose one tile stands for tokens too. */
export function totalSpendFigure(usage: Totals, href: string): Figure {
  const { costUsd, uncostedCalls, unknownCalls } = usage;
  const leftOut =
    costUsd !== null && uncostedCalls > unknownCalls && `leaves out ${plural(uncostedCalls, "call")}`;
  return { label: "Spend", value: figureOf(usage, "cost"), notes: [formatTokenTotals(usage), leftOut], href };
}
