import { InputError } from "@crosscheck/core/input-error";
import { unpricedProblem } from "@crosscheck/core/ledger/admit-call";
import { budgetSchema, formatBudget } from "@crosscheck/core/ledger/budget";
import { MemoryBudget, memoryGuard } from "@crosscheck/core/ledger/memory-guard";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { RunEnvironment } from "@crosscheck/core/run/run-environment";
import { createPriceBook } from "@crosscheck/providers/prices/create-price-book";
import { readText } from "../input/read-text";
import type { LocalOptions } from "./local-options";
import { openModel } from "./open-model";

/** The prices, and the one budget that all of a command's runs share. `models` are those that it will call. */
export async function openSpending(
  { prices, encoding, budgetUsd: usd, budgetTokens: tokens }: LocalOptions,
  models: string[],
  signal: AbortSignal,
): Promise<Pick<RunEnvironment, "priceOf" | "guard">> {
  const priceOf = createPriceBook(
    prices === undefined
      ? []
      : (await import("@crosscheck/core/input/read-price-file")).readPriceFile(
          await readText(prices, encoding),
          prices,
        ),
  );
  if (usd === undefined && tokens === undefined) return { priceOf };

  const limit = parseInput(budgetSchema, { usd, tokens }, "The budget is not valid");
  for (const id of usd === undefined ? [] : models) {
    // A model that cannot be opened is the run's to report.
    const model = await openModel(id, signal).catch(() => null);
    if (model && !(await priceOf(model.info)))
      throw new InputError(`${unpricedProblem("The budget", id)} Here, --prices sets a price.`);
  }
  const warn = (): void => console.error(`warning: 80% of the budget of ${formatBudget(limit)} is used.`);
  return { priceOf, guard: memoryGuard([new MemoryBudget("The budget", limit, warn)]) };
}
