import { InputError } from "@crosscheck/core/input-error";
import { costOf } from "@crosscheck/core/ledger/price";
import { knownCounts } from "@crosscheck/core/ledger/totals";
import Big from "big.js";
import { loadPriceBook } from "../models/prices";
import type { Services } from "../platform/services";
import type { CostReport } from "./cost-report-schema";
import type { Usage } from "./usage";

/** What the local models' tokens come to at a hosted model's plain rates. Nothing is booked. */
export async function priceAsHosted(
  services: Services,
  model: string,
  local: Map<string, Usage>,
): Promise<CostReport["hosted"]> {
  const found = await (await loadPriceBook(services))({ id: model, vendor: model.split("/")[0] });
  if (!found || "perHour" in found)
    throw new InputError(`${model} has no price per token. Name a hosted model, such as openai/gpt-4o-mini.`);
  // A tier goes by the size of one call, and caches differ, so neither can be applied to a sum.
  const price = { inputPerMillion: found.inputPerMillion, outputPerMillion: found.outputPerMillion };
  const models = [...local]
    .map(([name, usage]) => {
      const { input: inputTokens, output: outputTokens } = knownCounts(usage);
      return { model: name, usage, approximateUsd: costOf({ inputTokens, outputTokens }, price) };
    })
    .sort((a, b) => Number(b.approximateUsd) - Number(a.approximateUsd));
  const known = models.flatMap((row) => row.approximateUsd ?? []);
  const approximateUsd =
    known.length === 0 ? null : known.reduce((sum, usd) => sum.plus(usd), new Big(0)).toFixed();
  return { model, price, models, approximateUsd };
}
