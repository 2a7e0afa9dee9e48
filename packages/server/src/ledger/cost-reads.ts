import type { Price } from "@crosscheck/core/ledger/price";
import { listHostedModels } from "@crosscheck/providers/prices/catalogue";
import { inputProblem, notFound } from "../read-failures";
import { getRunSpending, type RunSpending } from "../runs/resume-run";
import type { Services } from "../services";
import type { Actor } from "../team/actor";
import { getCostReport } from "./cost-report";
import type { CostReport, ProjectBudget } from "./cost-report-schema";
import { type CallPage, listCalls } from "./list-calls";
import { listPrices, type PriceList } from "./list-prices";
import { loadPriceBook } from "./prices";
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
  runSpending(runId: string): Promise<RunSpending | null>;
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
    runSpending: (runId) => getRunSpending(services, runId).catch(notFound),
  };
}
