import { Hono } from "hono";
import { type ApiEnv, callWithId, idempotencyKey } from "../platform/handlers";
import { body, describe, query } from "../platform/open-api";
import { readerOf, revealSchema } from "../runs/review/withhold";
import { caseRequestSchema } from "../suites/save-run-as-case";
import { askReferee } from "./ask-referee";
import { describedBatchRequest } from "./batch-request";
import { createBatch } from "./create-batch";
import { batchSchema, getBatch } from "./get-batch";
import { getComparison, storedComparisonSchema } from "./get-comparison";
import { batchesQuerySchema, batchPageSchema, listBatches } from "./list-batches";
import { listResults, resultPageSchema, resultsQuerySchema } from "./list-results";
import { rerunBatch, rerunSchema } from "./rerun-batch";
import { sidesSchema } from "./sides";
import { cancelBatch, continueBatch, continuedSchema, continueSchema } from "./steer-batch";
import { saveAndTryCase, triedCaseSchema } from "./try-saved-case";

export const batchRoutes = new Hono<ApiEnv>()
  .post(
    "/v1/batches",
    describe("Run cases or a saved suite, or check another batch's stored drafts again", batchSchema, {
      status: 202,
      idempotent: true,
    }),
    body(describedBatchRequest),
    async (c) =>
      c.json(await createBatch(c.var.services, c.var.actor, c.req.valid("json"), idempotencyKey(c)), 202),
  )
  .get("/v1/batches", describe("List batches", batchPageSchema), query(batchesQuerySchema), async (c) =>
    c.json(await listBatches(c.var.services, c.req.valid("query"))),
  )
  .get(
    "/v1/batches/:id",
    describe("Get a batch with its counts, pass rate and usage", batchSchema),
    async (c) => c.json(await getBatch(c.var.services, c.req.param("id"))),
  )
  .get(
    "/v1/batches/:id/results",
    describe("List what each run of a batch came to, without outputs", resultPageSchema),
    query(resultsQuerySchema.extend(revealSchema.shape)),
    async (c) => {
      const asked = c.req.valid("query");
      return c.json(
        await listResults(c.var.services, c.req.param("id"), asked, readerOf(c.var.actor, asked)),
      );
    },
  )
  .get(
    "/v1/batches/:id/comparison",
    describe("Compare a batch with a baseline, case by case", storedComparisonSchema),
    query(sidesSchema.extend(revealSchema.shape)),
    async (c) => {
      const asked = c.req.valid("query");
      return c.json(
        await getComparison(c.var.services, c.req.param("id"), asked, readerOf(c.var.actor, asked)),
      );
    },
  )
  .post(
    "/v1/batches/:id/cancel",
    describe("Cancel the runs that have no verdict yet. 409 when the batch has finished", batchSchema),
    callWithId(cancelBatch),
  )
  .post(
    "/v1/batches/:id/resume",
    describe(
      "Go on with the runs that were cancelled, stopped by a budget, or cut short in a repair. 409 when there is none",
      continuedSchema,
      { status: 202 },
    ),
    body(continueSchema),
    async (c) =>
      c.json(
        await continueBatch(c.var.services, c.var.actor, c.req.param("id"), "resume", c.req.valid("json")),
        202,
      ),
  )
  .post(
    "/v1/batches/:id/retry",
    describe(
      "Try the inconclusive runs again, but not the unchecked. 409 when there is none",
      continuedSchema,
      { status: 202 },
    ),
    body(continueSchema),
    async (c) =>
      c.json(
        await continueBatch(c.var.services, c.var.actor, c.req.param("id"), "retry", c.req.valid("json")),
        202,
      ),
  )
  .post(
    "/v1/batches/:id/rerun",
    describe("Run the failed cases again, as a new batch. 409 when there is none", batchSchema, {
      status: 202,
      idempotent: true,
    }),
    body(rerunSchema),
    async (c) =>
      c.json(
        await rerunBatch(
          c.var.services,
          c.var.actor,
          c.req.param("id"),
          c.req.valid("json"),
          idempotencyKey(c),
        ),
        202,
      ),
  )
  .post(
    "/v1/runs/:id/case",
    describe(
      "Save a run as a case that tests what its reviewer found, and run that case on the rejected answer",
      triedCaseSchema,
    ),
    body(caseRequestSchema),
    async (c) =>
      c.json(await saveAndTryCase(c.var.services, c.var.actor, c.req.param("id"), c.req.valid("json"))),
  )
  .post("/internal/runs/:id/case", callWithId(saveAndTryCase))
  .post("/internal/batches/:id/referee", callWithId(askReferee));
