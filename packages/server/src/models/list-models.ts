import type { Price } from "@crosscheck/core/ledger/price";
import { ModelError } from "@crosscheck/core/models/model-error";
import type { InstalledModel, ProviderHealth } from "@crosscheck/providers/providers";
import type { Services } from "../platform/services";
import { loadPriceBook } from "./prices";

export interface ModelChoice extends InstalledModel {
  price: Price | null;
}

export interface ModelList {
  providers: ProviderHealth[];
  models: ModelChoice[];
  /** They can only be producers. */
  services: ModelChoice[];
  /** Why the list may be short. */
  problem: string | null;
}

export async function listModels({
  providers,
  endpoints,
  database,
  environment,
}: Services): Promise<ModelList> {
  const signal = new AbortController().signal;
  const listing = providers.list(signal).catch((error: unknown) => {
    if (error instanceof ModelError) return error;
    throw error;
  });
  const [health, installed, priceOf] = await Promise.all([
    providers.health(signal),
    listing,
    loadPriceBook({ database, environment }),
  ]);
  const services = await Promise.all(
    (await endpoints.services()).map(async ({ info }) => ({
      ...info,
      sizeBytes: null,
      price: await priceOf(info),
    })),
  );
  if (installed instanceof ModelError)
    return { providers: health, models: [], services, problem: installed.message };
  return {
    providers: health,
    services,
    models: await Promise.all(installed.map(async (model) => ({ ...model, price: await priceOf(model) }))),
    problem: health.find(({ reachable, unused }) => !reachable && !unused)?.problem ?? null,
  };
}
