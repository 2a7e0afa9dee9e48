import type { Price } from "@crosscheck/core/ledger/price";
import { listHostedModels } from "@crosscheck/providers/prices/catalogue";
import { loadPriceBook } from "../models/prices";
import type { Actor } from "../platform/actor";
import { inputProblem } from "../platform/read-failures";
import type { Services } from "../platform/services";
import { getCostReport } from "./cost-report";
import type { CostReport, ProjectBudget } from "./cost-report-schema";
import { type CallPage, listCalls } from "./list-calls";
import { listPrices, type PriceList } from "./list-prices";
import { listProjectBudgets } from "./project-budgets";

export interface CostReads {
  /** A string is what is wrong with the query. */
  costs(query: unknown): Promise<CostReport | string>;
  /** A string is what is wrong with the query. */
  calls(query: unknown): Promise<CallPage | string>;
  prices(): Promise<PriceList>;
  /** The price in force for each of the models, in order. */
  pricesOf(models: string[]): Promise<(Price | null)[]>;
  hostedModels(): Promise<string[]>;
  projectBudgets(): Promise<ProjectBudget[]>;
}

export function costReads(services: Services, _actor: Actor): CostReads {
  return {
    costs: (query) => getCostReport(services, query).catch(inputProblem),
    calls: (query) => listCalls(services, query).catch(inputProblem),
    prices: () => listPrices(services),
    async pricesOf(models) {
      const priceOf = await loadPriceBook(services);
      return Promise.all(models.map((id) => priceOf({ id })));
    },
    hostedModels: listHostedModels,
    projectBudgets: () => listProjectBudgets(services.database.prisma),
  };
}
