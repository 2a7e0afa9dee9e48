import { isFree, type Price } from "@crosscheck/core/ledger/price";
import { z } from "zod";

export const pricingSchema = z.enum(["paid", "free", "unpriced"]);

/** A price as a call's row holds it. */
export function priceColumns(price: Price | null): {
  price: string | null;
  pricing: z.infer<typeof pricingSchema>;
} {
  if (!price) return { price, pricing: "unpriced" };
  return { price: JSON.stringify(price), pricing: isFree(price) ? "free" : "paid" };
}

export function storedPrice(text: string | null): Price | null {
  return text === null ? null : JSON.parse(text);
}
