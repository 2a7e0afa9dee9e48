import { askReferee } from "../batches/ask-referee";
import { describedBatchRequest } from "../batches/batch-request";
import { createBatch } from "../batches/create-batch";
import { batchSchema, getBatch } from "../batches/get-batch";
import { getComparison, storedComparisonSchema } from "../batches/get-comparison";
import { batchesQuerySchema, batchPageSchema, listBatches } from "../batches/list-batches";
import { listResults, resultPageSchema, resultsQuerySchema } from "../batches/list-results";
import { sidesSchema } from "../batches/sides";
import { cancelBatch, continueBatch, continuedSchema, continueSchema } from "../batches/steer-batch";
import { readerOf, revealSchema } from "../runs/review/withhold";
import { internalRoute, type Route } from "./route";

export const batchRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/v1/batches",
    summary: "Run cases or a saved suite, or check another batch's stored drafts again",
    body: describedBatchRequest,
    response: batchSchema,
    idempotent: true,
    status: 202,
    handle: ({ services, actor, body, request }) =>
      createBatch(services, actor, body, request.headers.get("idempotency-key")),
  },
  {
    method: "GET",
    path: "/api/v1/batches",
    summary: "List batches",
    query: batchesQuerySchema,
    response: batchPageSchema,
    handle: ({ services, query }) => listBatches(services, query),
  },
  {
    method: "GET",
    path: "/api/v1/batches/:id",
    summary: "Get a batch with its counts, pass rate and usage",
    response: batchSchema,
    handle: ({ services, id }) => getBatch(services, id),
  },
  {
    method: "GET",
    path: "/api/v1/batches/:id/results",
    summary: "List what each run of a batch came to, without outputs",
    query: resultsQuerySchema.extend(revealSchema.shape),
    response: resultPageSchema,
    handle: ({ services, actor, id, query }) => listResults(services, id, query, readerOf(actor, query)),
  },
  {
    method: "GET",
    path: "/api/v1/batches/:id/comparison",
    summary: "Compare a batch with a baseline, case by case",
    query: sidesSchema.extend(revealSchema.shape),
    response: storedComparisonSchema,
    handle: ({ services, actor, id, query }) => getComparison(services, id, query, readerOf(actor, query)),
  },
  {
    method: "POST",
    path: "/api/v1/batches/:id/cancel",
    summary: "Cancel the runs that have no verdict yet. 409 when the batch has finished",
    response: batchSchema,
    handle: ({ services, actor, id }) => cancelBatch(services, actor, id),
  },
  {
    method: "POST",
    path: "/api/v1/batches/:id/resume",
    summary:
      "Go on with the runs that were cancelled, stopped by a budget, or cut short in a repair. 409 when there is none",
    body: continueSchema,
    response: continuedSchema,
    status: 202,
    handle: ({ services, actor, id, body }) => continueBatch(services, actor, id, "resume", body),
  },
  {
    method: "POST",
    path: "/api/v1/batches/:id/retry",
    summary: "Try the inconclusive runs again, but not the unchecked. 409 when there is none",
    body: continueSchema,
    response: continuedSchema,
    status: 202,
    handle: ({ services, actor, id, body }) => continueBatch(services, actor, id, "retry", body),
  },
  internalRoute("POST", "batches/:id/referee", ({ services, actor, id, body }) =>
    askReferee(services, actor, id, body),
  ),
];
