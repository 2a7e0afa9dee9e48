import Big from "big.js";
import { z } from "zod";
import { plural } from "../text/format";
import { dollarsSchema } from "./dollars";
import { formatDollars } from "./format-usage";

const wholeTokens = "Give a whole number of tokens, from 0 to 1,000,000,000,000.";

export const budgetSchema = z
  .strictObject({
    usd: dollarsSchema.optional().describe("The most US dollars."),
    tokens: z
      .int(wholeTokens)
      .min(0, wholeTokens)
      .max(1e12, wholeTokens)
      .optional()
      .describe("The most tokens, input and output together."),
  })
  .refine(({ usd, tokens }) => usd !== undefined || tokens !== undefined, 'Give "usd", "tokens" or both.');

export type Budget = z.infer<typeof budgetSchema>;

/** What a call takes from a budget, in both units. */
export const amountSchema = z.object({ usd: z.string(), tokens: z.int() });

export type Amount = z.infer<typeof amountSchema>;

export const nothing: Amount = { usd: "0", tokens: 0 };

export function addAmounts(a: Amount, b: Amount): Amount {
  return { usd: new Big(a.usd).plus(b.usd).toFixed(), tokens: a.tokens + b.tokens };
}

export const budgetStatusSchema = z.object({
  limit: z.object({ usd: z.string().optional(), tokens: z.int().optional() }),
  used: amountSchema.describe("A call that broke off without counts is included at its worst case."),
  held: amountSchema.describe("The part of `used` that stands for calls without counts, and is not booked."),
  left: z.object({ usd: z.string().optional(), tokens: z.int().optional() }),
  binds: z.enum(["usd", "tokens"]).describe("The tighter limit, which will stop runs first."),
  share: z.number().describe("How much of the tighter limit is used, from 0."),
  warning: z.boolean().describe("True from 80%."),
});

export type BudgetStatus = z.infer<typeof budgetStatusSchema>;

const warnAt = 0.8;

export function budgetStatus(limit: Budget, used: Amount, held: Amount = nothing): BudgetStatus {
  const left: Budget = {};
  const shares = { usd: -1, tokens: -1 };
  const shareOf = (part: string | number, whole: string | number): number =>
    new Big(whole).eq(0) ? Number(new Big(part).gt(0)) : new Big(part).div(whole).toNumber();
  if (limit.usd !== undefined) {
    left.usd = new Big(limit.usd).lt(used.usd) ? "0" : new Big(limit.usd).minus(used.usd).toFixed();
    shares.usd = shareOf(used.usd, limit.usd);
  }
  if (limit.tokens !== undefined) {
    left.tokens = Math.max(0, limit.tokens - used.tokens);
    shares.tokens = shareOf(used.tokens, limit.tokens);
  }
  const share = Math.max(0, shares.usd, shares.tokens);
  // Spent tokens stop every call, and spent dollars only those that cost something.
  const binds = left.tokens === 0 || (left.usd !== "0" && shares.tokens > shares.usd) ? "tokens" : "usd";
  return { limit, used, held, left, binds, share, warning: share >= warnAt };
}

/** What is held, in the units that the budget limits. Null when nothing is. */
export function heldUnder({ limit, held }: Pick<BudgetStatus, "limit" | "held">): Budget | null {
  const counted = {
    ...(limit.usd !== undefined && Number(held.usd) > 0 && { usd: held.usd }),
    ...(limit.tokens !== undefined && held.tokens > 0 && { tokens: held.tokens }),
  };
  return Object.keys(counted).length > 0 ? counted : null;
}

/** "$5.00", "20,000 tokens" or "$5.00 and 20,000 tokens". */
export function formatBudget({ usd, tokens }: Budget): string {
  return [usd !== undefined && formatDollars(usd), tokens !== undefined && plural(tokens, "token")]
    .filter(Boolean)
    .join(" and ");
}
