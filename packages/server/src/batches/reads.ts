import { inputProblem, notFound } from "../platform/refusal";
import type { Services } from "../platform/services";
import { getBatchDetail } from "./batch-detail";
import { getGrid } from "./batch-grid";
import { getComparisonView } from "./comparison-view";
import { getBatch } from "./get-batch";
import { getHistory } from "./history/get-history";
import { listBatches, listSuitesRun } from "./list-batches";

export const batchReads = (services: Services) => ({
  batches: (query: unknown) => listBatches(services, query).catch(inputProblem),
  batch: (id: string) => getBatch(services, id).catch(notFound),
  batchDetail: (id: string) => getBatchDetail(services, id).catch(notFound),
  batchGrid: (id: string, query: unknown = {}) =>
    getGrid(services, id, query).catch(inputProblem).catch(notFound),
  comparison: (query: unknown) => getComparisonView(services, query).catch(inputProblem).catch(notFound),
  suitesRun: () => listSuitesRun(services.database.prisma),
  history: (query: unknown) => getHistory(services, query).catch(inputProblem),
});
