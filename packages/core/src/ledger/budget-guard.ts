import type { CallStart, Charge } from "./call-events";

/** A call that a budget does not allow. The message names the budget, and is shown as it is. */
export class BudgetError extends Error {
  override readonly name = "BudgetError";
}

export interface Reservation {
  /** Whether a budget in dollars applies to the call. */
  capsMoney: boolean;
  /** Gives the worst case back and takes what the call used. */
  settle?(charge: Charge): void;
}

export interface BudgetGuard {
  /**
   * Sets a call's worst case aside, once the calls in flight leave room for it. Throws a `BudgetError`
   * when they never will, or the signal's reason.
   */
  reserve(call: CallStart, signal: AbortSignal): Promise<Reservation>;
}
