import Big from "big.js";
import { z } from "zod";
import type { Usage } from "../models/model";
import { dollarsSchema } from "./dollars";

function pricesIn<Input>(dollars: z.ZodType<string, Input>): z.ZodType<Price> {
  const rates = {
    inputPerMillion: dollars.describe("US dollars per million input tokens."),
    outputPerMillion: dollars.describe("US dollars per million output tokens, thinking included."),
    cachedPerMillion: dollars.optional().describe("For input read from a cache. By default, as input."),
    cacheWritePerMillion: dollars.optional().describe("For input written to a cache. By default, as input."),
  };
  const perToken = z.strictObject({
    ...rates,
    tiers: z
      .array(z.strictObject({ above: z.int().min(0), ...rates }))
      .max(10)
      .optional()
      .describe("Other rates for the whole of a call whose input is above so many tokens."),
  });
  const perHour = z.strictObject({ perHour: dollars.describe("US dollars per hour that calls take.") });
  return z.union([perToken, perHour], {
    // A union's own message names neither the field nor the fault.
    error: ({ input }) => {
      if (typeof input !== "object" || input === null) return shapes;
      const [issue] = ("perHour" in input ? perHour : perToken).safeParse(input).error?.issues ?? [];
      return issue?.path.length
        ? `${issue.path.join(".")}: ${issue.message}`
        : `${issue?.message}. ${shapes}`;
    },
  });
}

const shapes = 'A price is {"inputPerMillion", "outputPerMillion"} or {"perHour"}.';

export interface Rates {
  inputPerMillion: string;
  outputPerMillion: string;
  cachedPerMillion?: string;
  cacheWritePerMillion?: string;
}

export interface TokenPrice extends Rates {
  tiers?: (Rates & { above: number })[];
}

export type Price = TokenPrice | { perHour: string };

/** A price as Crosscheck gives it, in decimal strings. */
export const appliedPriceSchema: z.ZodType<Price> = pricesIn(z.string());

/** A price as a person gives it. */
export const priceSchema: z.ZodType<Price> = pricesIn(dollarsSchema);

export const freePrice: Price = { inputPerMillion: "0", outputPerMillion: "0" };

/** Every rate of a price for one side of a call, in every tier. */
export function ratesFor(price: TokenPrice, side: "input" | "output"): string[] {
  return [price, ...(price.tiers ?? [])].flatMap((rates) =>
    side === "output"
      ? rates.outputPerMillion
      : [rates.inputPerMillion, rates.cachedPerMillion ?? "0", rates.cacheWritePerMillion ?? "0"],
  );
}

export function isFree(price: Price | null): boolean {
  if (!price) return false;
  const rates = "perHour" in price ? [price.perHour] : [ratesFor(price, "input"), ratesFor(price, "output")];
  return rates.flat().every((rate) => Number(rate) === 0);
}

/** The decimals that the ledger keeps, which is all that a rate times a count can have. */
const decimals = 15;

/** The cache writes that are kept for an hour. Only a provider's own usage object, or its JSON, tells them apart. */
export function hourWritesIn(rawUsage: object | string | null | undefined): { hourCacheWriteTokens: number } {
  const text = typeof rawUsage === "string" ? rawUsage : JSON.stringify(rawUsage ?? null);
  return { hourCacheWriteTokens: Number(/ephemeral_1h_input_tokens":"?(\d{1,10})/.exec(text)?.[1] ?? 0) };
}

/** Anthropic bills them at twice the rate of input, on every model. */
const hourWriteFactor = 2;

/** Exact dollars as a decimal string. Null when the price, or a measure that it needs, is unknown. */
export function costOf(
  usage: Pick<Usage, "inputTokens" | "outputTokens"> & Partial<Usage & { hourCacheWriteTokens: number }>,
  price: Price | null,
  durationMs: number | null = null,
): string | null {
  if (!price) return null;
  if (isFree(price)) return "0";
  if ("perHour" in price) {
    if (durationMs === null) return null;
    return new Big(price.perHour).times(durationMs).div(3_600_000).round(decimals).toFixed();
  }
  const { inputTokens, outputTokens } = usage;
  if (inputTokens === null || outputTokens === null) return null;
  const rates: Rates =
    price.tiers?.filter(({ above }) => inputTokens > above).sort((a, b) => b.above - a.above)[0] ?? price;
  const cached = Math.min(usage.cachedTokens ?? 0, inputTokens);
  const written = Math.min(usage.cacheWriteTokens ?? 0, inputTokens - cached);
  const forAnHour = Math.min(usage.hourCacheWriteTokens ?? 0, written);
  return new Big(rates.inputPerMillion)
    .times(inputTokens - cached - written + forAnHour * hourWriteFactor)
    .plus(new Big(rates.cachedPerMillion ?? rates.inputPerMillion).times(cached))
    .plus(new Big(rates.cacheWritePerMillion ?? rates.inputPerMillion).times(written - forAnHour))
    .plus(new Big(rates.outputPerMillion).times(outputTokens))
    .times("0.000001")
    .toFixed();
}
