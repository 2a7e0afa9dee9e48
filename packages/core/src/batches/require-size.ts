import { InputError } from "../input-error";
import { formatNumber } from "../text/format";

export function requireSize(runs: number, limit: number): void {
  if (runs <= limit) return;
  throw new InputError(
    `The batch would have ${formatNumber(runs)} runs and the limit is ${formatNumber(limit)}. Use fewer cases, variants, producers or repeats.`,
  );
}
