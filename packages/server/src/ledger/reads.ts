import { listHostedModels } from "@crosscheck/providers/prices/catalogue";
import { loadPriceBook } from "../models/prices";
import { inputProblem } from "../platform/refusal";
import type { Services } from "../platform/services";
import { getCostReport } from "./cost-report";
import { listCalls } from "./list-calls";
import { listPrices } from "./list-prices";
import { listTags } from "./list-tags";
import { listProjectBudgets } from "./project-budgets";
import { grains } from "./rollups";

/** Every model that has been called. */
async function listUsedModels({ database }: Services): Promise<string[]> {
  const rows = await database.prisma.usageRollup.groupBy({
    by: ["model"],
    where: { tag: "", minutes: grains.at(-1) },
    orderBy: { model: "asc" },
  });
  return rows.map(({ model }) => model);
}

export const ledgerReads = (services: Services) => ({
  costs: (query: unknown) => getCostReport(services, query).catch(inputProblem),
  calls: (query: unknown) => listCalls(services, query).catch(inputProblem),
  tags: async () => (await listTags(services.database.prisma)).items,
  prices: () => listPrices(services),
  /** The price in force for each of the models, in order. */
  async pricesOf(models: string[]) {
    const priceOf = await loadPriceBook(services);
    return Promise.all(models.map((id) => priceOf({ id })));
  },
  hostedModels: listHostedModels,
  usedModels: () => listUsedModels(services),
  projectBudgets: () => listProjectBudgets(services.database.prisma),
});
