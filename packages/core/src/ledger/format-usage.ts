import Big from "big.js";
import { formatNumber, plural } from "../text/format";
import type { Call } from "./call";
import { isFree } from "./price";
import { knownCounts, type Totals } from "./totals";

/** Cents from a dollar up. Below that three significant digits, so that a real cost never reads as zero. */
export function formatDollars(amount: string): string {
  const value = new Big(amount);
  if (value.eq(0)) return "$0";
  const shown = value.gte(1) ? value.round(2) : value.prec(3);
  const [whole = "0", fraction = ""] = shown.toFixed().split(".");
  return `$${formatNumber(Number(whole))}.${fraction.padEnd(2, "0")}`;
}

function withNotes(figure: string, notes: (string | false)[]): string {
  const said = notes.filter(Boolean).join(", ");
  return said ? `${figure} (${said})` : figure;
}

/** Says how much of a total is a client's word. False when none is. */
export function clientNote({ calls, clientCalls }: Pick<Totals, "calls" | "clientCalls">): string | false {
  if (clientCalls === 0) return false;
  return clientCalls === calls ? "client-reported" : `${plural(clientCalls, "call")} client-reported`;
}

export function formatTokenTotals(totals: Totals): string {
  if (totals.calls === 0) return "no calls";
  const { input, output, total } = knownCounts(totals);
  if (total === null) return "counts unreported";
  const sides = [
    input === null ? "input unreported" : `${formatNumber(input)} in`,
    output === null ? "output unreported" : `${formatNumber(output)} out`,
  ];
  return withNotes(sides.join(", "), [
    totals.unknownCalls > 0 && totals.calls > 1 && `${plural(totals.unknownCalls, "call")} unreported`,
    clientNote(totals),
  ]);
}

export function formatCostTotal(totals: Totals): string {
  if (totals.calls === 0) return "no calls";
  if (totals.costUsd === null) return totals.unknownCalls === totals.calls ? "cost unknown" : "unpriced";
  return withNotes(
    totals.costUsd === "0" && totals.uncostedCalls === 0 ? "free" : formatDollars(totals.costUsd),
    [totals.uncostedCalls > 0 && `leaves out ${plural(totals.uncostedCalls, "call")}`],
  );
}

/** Every pass is counted, also one whose calls have no cost, which makes the figure a lower bound. */
export function formatCostPerPass(usd: string, { uncostedCalls }: Totals): string {
  return `${uncostedCalls > 0 ? "≥\u00a0" : ""}${formatDollars(usd)}`;
}

/** One call's cost, or which of free, unpriced and unreported it is. */
export function formatCallCost({ costUsd, price }: Pick<Call, "costUsd" | "price">): string {
  if (!price && costUsd === null) return "unpriced";
  if (isFree(price)) return "free";
  return costUsd === null ? "unreported" : formatDollars(costUsd);
}
