import { type Account, admitCall } from "./admit-call";
import { type Amount, addAmounts, type Budget, type BudgetStatus, budgetStatus, nothing } from "./budget";
import type { BudgetGuard } from "./budget-guard";
import { BudgetError } from "./budget-guard";
import type { CallStart, Charge } from "./call-events";

/** A budget that this process alone spends from. Any number of runs can share one. */
export class MemoryBudget implements Account {
  readonly name: string;
  readonly limit: Budget;
  used: Amount = nothing;
  held: Amount = nothing;
  readonly inFlight = new Set<CallStart>();
  readonly waiters = new Set<() => void>();
  #onWarning: ((status: BudgetStatus) => void) | undefined;

  /** `name` starts a sentence, as "The run's budget" does. `onWarning` is called once, at 80%. */
  constructor(name: string, limit: Budget, onWarning?: (status: BudgetStatus) => void) {
    this.name = name;
    this.limit = limit;
    this.#onWarning = onWarning;
  }

  get reserved(): Amount {
    return [...this.inFlight].reduce((sum, call) => addAmounts(sum, call.worstCase ?? nothing), nothing);
  }

  settle(call: CallStart, { booked, held }: Charge): void {
    if (!this.inFlight.delete(call)) return;
    this.used = [booked, held].reduce(addAmounts, this.used);
    this.held = addAmounts(this.held, held);
    for (const wake of [...this.waiters]) wake();
    const status = budgetStatus(this.limit, this.used, this.held);
    if (!status.warning) return;
    this.#onWarning?.(status);
    this.#onWarning = undefined;
  }
}

/** Holds a run's calls to all of the budgets. */
export function memoryGuard(budgets: readonly MemoryBudget[]): BudgetGuard {
  return {
    async reserve(call, signal) {
      for (;;) {
        signal.throwIfAborted();
        const admission = admitCall(call, budgets);
        if (admission.type === "stop") throw new BudgetError(admission.message);
        if (admission.type === "wait") {
          await nextSettlement(budgets, signal);
          continue;
        }
        for (const budget of budgets) budget.inFlight.add(call);
        return {
          capsMoney: admission.capsMoney,
          settle(charge) {
            for (const budget of budgets) budget.settle(call, charge);
          },
        };
      }
    },
  };
}

function nextSettlement(budgets: readonly MemoryBudget[], signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      for (const { waiters } of budgets) waiters.delete(wake);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    for (const { waiters } of budgets) waiters.add(wake);
    signal.addEventListener("abort", wake);
  });
}
