import type { Price } from "@crosscheck/core/ledger/price";
import { overrideAt } from "@crosscheck/core/ledger/price-book";
import { listModels } from "../models/list-models";
import { storedPrice } from "../models/price-columns";
import { loadPriceBook } from "../models/prices";
import type { Services } from "../platform/services";
import { allTime, sumUsage } from "./sum-usage";

export interface PriceChange {
  id: number;
  model: string;
  price: Price | null;
  from: string;
  setBy: string;
}

export interface ModelPrice {
  model: string;
  price: Price | null;
  /** Whether `price` is the team's own, and not a list price. */
  own: boolean;
  unpricedCalls: number;
  /** The next price that is waiting for its day. */
  coming: PriceChange | null;
}

export interface PriceList {
  /** Every model that has been called or given a price, and every local one that is installed. */
  models: ModelPrice[];
  /** Newest first. */
  changes: PriceChange[];
}

export async function listPrices(services: Services): Promise<PriceList> {
  const { prisma } = services.database;
  const [rows, [groups], { models: offered }, priceOf] = await Promise.all([
    prisma.price.findMany({ include: { setBy: { select: { name: true } } }, orderBy: { id: "asc" } }),
    sumUsage(prisma, [allTime], {}, ["model"]),
    listModels(services),
    loadPriceBook(services),
  ]);
  const overrides = rows.map(({ id, model, price, from, setBy }) => ({
    id,
    model,
    price: storedPrice(price),
    from: from.getTime(),
    setBy: setBy.name,
  }));
  const shown = (override: (typeof overrides)[number]): PriceChange => ({
    ...override,
    from: new Date(override.from).toISOString(),
  });
  const used = groups?.("model");
  const local = offered.filter((model) => model.local).map(({ id }) => id);
  const now = Date.now();
  const models = [...new Set([...(used?.keys() ?? []), ...rows.map(({ model }) => model), ...local])]
    .sort()
    .map(async (model) => {
      const own = overrideAt(overrides, model, now)?.price;
      const next = Math.min(
        ...overrides.filter((other) => other.model === model && other.from > now).map(({ from }) => from),
      );
      const coming = Number.isFinite(next) ? overrideAt(overrides, model, next) : undefined;
      return {
        model,
        price: await priceOf({ id: model }),
        own: Boolean(own),
        unpricedCalls: used?.get(model)?.unpricedCalls ?? 0,
        coming: coming ? shown(coming) : null,
      };
    });
  return { models: await Promise.all(models), changes: overrides.slice(-100).reverse().map(shown) };
}
