import type { Clock } from "../clock";
import type { BudgetGuard } from "./budget-guard";
import type { Call } from "./call";
import type { PriceBook } from "./price-book";

/** As an abort reason, stops an attempt without ending it, so that it can resume. Any other cancels it. */
export const suspend: unique symbol = Symbol("suspend");

/** What it takes to make a call and account for it. */
export interface CallContext {
  priceOf: PriceBook;
  /** Without one, no budget is held, not even the run's own. */
  guard?: BudgetGuard;
  clock: Clock;
  signal: AbortSignal;
  /** Current after every event that has been yielded. */
  state: { calls: Call[] };
}
