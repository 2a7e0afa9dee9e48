import { z } from "zod";
import { getMetrics } from "../admin/metrics";
import { diskIsFull } from "../platform/disk-watch";
import { countLiveWorkers } from "../platform/presence";
import { decideRun, decisionSchema } from "../reviews/decide";
import { cancelRun } from "../runs/cancel-run";
import { createRun, runRequestSchema } from "../runs/create-run";
import { getRun, storedRunSchema } from "../runs/get-run";
import { fileQuerySchema, getRunFile } from "../runs/get-run-file";
import { listRuns, runPageSchema, runsQuerySchema } from "../runs/list-runs";
import { reviewSchema } from "../runs/review/review";
import { readerOf, revealSchema } from "../runs/review/withhold";
import { openApiDocument } from "./open-api";
import { download, problem } from "./responses";
import type { Route } from "./route";

/** The public routes of runs and of the API itself. `all` gives every route, for the OpenAPI document. */
export const publicRoutes = (all: () => Route[]): Route[] => [
  {
    method: "GET",
    path: "/api/health",
    summary:
      "Whether the database answers and has room on its disk (503 if not), and how many workers are alive",
    open: true,
    response: z.object({ status: z.literal("ok"), workers: z.int() }),
    async handle({ services }) {
      if (await services.disk.isFull()) return problem(503, diskIsFull);
      return countLiveWorkers(services.database).then(
        (workers) => ({ status: "ok", workers }),
        () => problem(503, "The database does not answer."),
      );
    },
  },
  {
    method: "GET",
    path: "/api/v1/openapi.json",
    summary: "This document",
    open: true,
    response: z.looseObject({}),
    handle: () => openApiDocument(all().filter(({ path }) => !path.startsWith("/api/internal/"))),
  },
  {
    method: "GET",
    path: "/api/v1/metrics",
    summary: "Metrics in Prometheus's text format",
    media: "text/plain",
    handle: ({ services }) => getMetrics(services),
  },
  {
    method: "POST",
    path: "/api/v1/runs",
    summary: "Start a run, or with `output` only verify",
    body: runRequestSchema,
    response: storedRunSchema,
    idempotent: true,
    status: 202,
    handle: ({ services, actor, body, request }) =>
      createRun(services, actor, body, request.headers.get("idempotency-key")),
  },
  {
    method: "GET",
    path: "/api/v1/runs",
    summary: "List runs, without their outputs",
    query: runsQuerySchema.extend(revealSchema.shape),
    response: runPageSchema,
    handle: ({ services, actor, query }) => listRuns(services, query, readerOf(actor, query)),
  },
  {
    method: "GET",
    path: "/api/v1/runs/:id",
    summary: "Get a run",
    query: revealSchema,
    response: storedRunSchema,
    handle: ({ services, actor, id, query }) => getRun(services, id, readerOf(actor, query)),
  },
  {
    method: "POST",
    path: "/api/v1/runs/:id/cancel",
    summary: "Cancel a run. 409 when it has finished",
    response: storedRunSchema,
    handle: ({ services, actor, id }) => cancelRun(services, actor, id),
  },
  {
    method: "POST",
    path: "/api/v1/runs/:id/reviews",
    summary:
      "Decide whether the work is good or bad. 409 when the attempt is decided or has no verdict, 422 for sending back a run with no producer",
    body: decisionSchema,
    response: reviewSchema,
    status: 201,
    handle: ({ services, actor, id, body }) => decideRun(services, actor, id, body),
  },
  {
    method: "GET",
    path: "/api/v1/runs/:id/file",
    summary: "Download a file of a run",
    query: fileQuerySchema,
    media: "application/octet-stream",
    async handle({ services, id, query }) {
      const { path, content } = await getRunFile(services, id, query);
      return download(path, content);
    },
  },
];
