import type { ModelInfo } from "../models/model";
import type { Price } from "./price";

export type PricedModel = Pick<ModelInfo, "id" | "vendor">;

/** Gives a model's price at this moment, or `at` another. Null is unpriced, which is not free. */
export type PriceBook = (model: PricedModel, at?: number) => Price | null | Promise<Price | null>;

/** A price of the user's own, which stands in for the list price. */
export interface PriceOverride {
  model: string;
  /** Null ends the overrides before it. */
  price: Price | null;
  /** Milliseconds since 1970. */
  from: number;
}

/** The override in force at a time. Of two from the same moment, the later in the list counts. */
export function overrideAt<Override extends PriceOverride>(
  overrides: readonly Override[],
  model: string,
  at: number,
): Override | undefined {
  let found: Override | undefined;
  for (const override of overrides) {
    if (override.model === model && override.from <= at && override.from >= (found?.from ?? -Infinity))
      found = override;
  }
  return found;
}
