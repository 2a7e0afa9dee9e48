import { overrideAt, type PriceBook, type PriceOverride } from "@crosscheck/core/ledger/price-book";
import { canonicalModelId } from "../model-id";
import { listPrice } from "./catalogue";

/** The user's own price for a model where one is in force, and otherwise its vendor's list price. */
export function createPriceBook(overrides: PriceOverride[] = [], now: () => number = Date.now): PriceBook {
  const own = overrides.map((override) => ({ ...override, model: canonicalModelId(override.model) }));
  return (model, at = now()) =>
    overrideAt(own, canonicalModelId(model.id), at)?.price ?? listPrice(model, at);
}
