import type { Actor } from "../platform/actor";
import { inputProblem, notFound } from "../platform/read-failures";
import type { Services } from "../platform/services";
import { type BatchDetail, getBatchDetail } from "./batch-detail";
import { type Grid, getGrid } from "./batch-grid";
import { type ComparisonView, getComparisonView } from "./comparison-view";
import { type Batch, getBatch } from "./get-batch";
import { getHistory, type History } from "./history/get-history";
import { type BatchPage, listBatches, listSuitesRun } from "./list-batches";

/** A string is what is wrong with the query, and null says that there is no such batch. */
export interface BatchReads {
  batches(query: unknown): Promise<BatchPage | string>;
  batch(id: string): Promise<Batch | null>;
  batchDetail(id: string): Promise<BatchDetail | null>;
  batchGrid(id: string, query?: unknown): Promise<Grid | string | null>;
  comparison(query: unknown): Promise<ComparisonView | string | null>;
  suitesRun(): ReturnType<typeof listSuitesRun>;
  history(query: unknown): Promise<History | string>;
}

export function batchReads(services: Services, _actor: Actor): BatchReads {
  return {
    batches: (query) => listBatches(services, query).catch(inputProblem),
    batch: (id) => getBatch(services, id).catch(notFound),
    batchDetail: (id) => getBatchDetail(services, id).catch(notFound),
    batchGrid: (id, query = {}) => getGrid(services, id, query).catch(inputProblem).catch(notFound),
    comparison: (query) => getComparisonView(services, query).catch(inputProblem).catch(notFound),
    suitesRun: () => listSuitesRun(services.database.prisma),
    history: (query) => getHistory(services, query).catch(inputProblem),
  };
}
