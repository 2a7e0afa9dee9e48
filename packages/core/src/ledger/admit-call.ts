import Big from "big.js";
import { type Amount, addAmounts, type Budget, budgetStatus, formatBudget, nothing } from "./budget";
import type { CallStart } from "./call-events";

/** A budget as it stands at one moment. */
export interface Account {
  /** Starts a sentence: "The run's budget". */
  name: string;
  limit: Budget;
  used: Amount;
  /** The part of `used` that stands for calls without counts. */
  held: Amount;
  /** The worst cases of the calls in flight. */
  reserved: Amount;
}

export type Admission =
  | { type: "start"; capsMoney: boolean }
  /** The call fits only if those in flight use less than their worst case. */
  | { type: "wait" }
  | { type: "stop"; message: string };

const units = ["usd", "tokens"] as const;

/** Whether a call may start under all of its budgets. */
export function admitCall(
  call: Pick<CallStart, "model" | "price" | "worstCase">,
  accounts: readonly Account[],
): Admission {
  const worst = call.worstCase ?? nothing;
  const money = accounts.find(({ limit }) => limit.usd !== undefined);
  if (money && !call.price) return { type: "stop", message: unpricedProblem(money.name, call.model) };

  // A call that costs nothing takes nothing from a money budget, however far that is spent.
  const exceeded = ({ limit }: Account, taken: Amount): keyof Amount | undefined =>
    units.find((unit) => {
      const most = limit[unit];
      return most !== undefined && Number(worst[unit]) > 0 && new Big(taken[unit]).plus(worst[unit]).gt(most);
    });
  for (const account of accounts) {
    const unit = exceeded(account, account.used);
    if (!unit) continue;
    const say = (amount: Budget): string => formatBudget({ [unit]: amount[unit] });
    const { left } = budgetStatus(account.limit, account.used);
    const held =
      Number(account.held[unit]) > 0 ? ` (with ${say(account.held)} held for calls without counts)` : "";
    return {
      type: "stop",
      message: `${account.name} of ${say(account.limit)} has ${say(left)} left${held}, and the next call to ${call.model} could use ${say(worst)}`,
    };
  }
  if (accounts.some((account) => exceeded(account, addAmounts(account.used, account.reserved))))
    return { type: "wait" };
  return { type: "start", capsMoney: money !== undefined };
}

export function unpricedProblem(budget: string, model: string): string {
  return `${budget} is in dollars, but ${model} has no price. Price the model or mark it as free, or set the budget in tokens.`;
}
