import { InputError } from "@crosscheck/core/input-error";
import { Hono, type MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { z } from "zod";
import { requestSeconds } from "../admin/metrics";
import { adminRoutes, healthRoutes } from "../admin/routes";
import { batchRoutes } from "../batches/routes";
import { judgeRoutes } from "../judges/routes";
import { ledgerRoutes } from "../ledger/routes";
import { liveRoutes } from "../live/routes";
import { modelRoutes } from "../models/routes";
import { authenticate } from "../platform/authenticate";
import { diskIsFull } from "../platform/disk-watch";
import { type ApiEnv, bodyUpTo } from "../platform/handlers";
import { describe, openApiDocument } from "../platform/open-api";
import { clientAddress, rateLimiter } from "../platform/rate-limit";
import { Refusal } from "../platform/refusal";
import { problem } from "../platform/responses";
import type { Services } from "../platform/services";
import { recordingRoutes } from "../recordings/routes";
import { reviewRoutes } from "../reviews/routes";
import { rubricRoutes } from "../rubrics/routes";
import { runRoutes } from "../runs/routes";
import { suiteRoutes } from "../suites/routes";
import { entryRoutes, teamRoutes } from "../team/routes";
import { traceRoutes } from "../traces/routes";
import { trafficRoutes } from "../traffic/routes";
import { webhookRoutes } from "../webhooks/routes";

let document: Promise<object> | undefined;

async function sendDocument(): Promise<Response> {
  document ??= openApiDocument(routes);
  return Response.json(await document);
}

/** Every route outside /api/internal is a promise, and is in the OpenAPI document. Those inside may change in any release. */
export const routes = new Hono<ApiEnv>()
  .basePath("/api")
  .route("/", healthRoutes)
  .route("/", entryRoutes)
  .get("/v1/openapi.json", describe("This document", z.looseObject({}), { open: true }), sendDocument)
  .route("/", traceRoutes)
  .use(authenticate, bodyUpTo(32))
  .route("/", adminRoutes)
  .route("/", liveRoutes)
  .route("/", runRoutes)
  .route("/", reviewRoutes)
  .route("/", teamRoutes)
  .route("/", webhookRoutes)
  .route("/", modelRoutes)
  .route("/", ledgerRoutes)
  .route("/", trafficRoutes)
  .route("/", rubricRoutes)
  .route("/", judgeRoutes)
  .route("/", suiteRoutes)
  .route("/", batchRoutes)
  .route("/", recordingRoutes);

/** All that a client imports. */
export type Routes = typeof routes;

/** Answers everything under /api. */
export function createApi(
  services: Services,
  { requestsPerMinute }: { requestsPerMinute?: number } = {},
): (request: Request, peer: string) => Promise<Response> {
  const app = new Hono<ApiEnv & { Bindings: { peer: string } }>();
  app.use((c, next) => {
    c.set("services", services);
    c.set("address", clientAddress(services.environment, c.req.raw, c.env.peer));
    return next();
  });
  const countRequest = rateLimiter(requestsPerMinute);
  app.use(timeAndMark, (c, next) => countRequest(c.var.address).then(next)).route("/", routes);
  const endpoints = routes.routes.filter(({ method }) => method !== "ALL");
  for (const path of new Set(endpoints.map((route) => route.path))) {
    const methods = endpoints.filter((route) => route.path === path).map(({ method }) => method);
    const allow = [...new Set(methods)].join(", ");
    app.all(path, () => problem(405, `This route takes only ${allow}.`, { allow }));
  }
  app.notFound(() => problem(404, "There is no such route. /api/v1/openapi.json lists them."));
  app.onError((error) => explain(services, error));
  return async (request, peer) => app.fetch(request, { peer });
}

const timeAndMark: MiddlewareHandler = async (c, next) => {
  const done = requestSeconds.startTimer();
  await next();
  const route = matchedRoutes(c).find(({ path }) => !path.endsWith("*"))?.path;
  if (route) done({ method: c.req.method, route, status: c.res.status });
  c.header("cache-control", "no-store");
  c.header("x-content-type-options", "nosniff");
};

async function explain(services: Services, error: Error): Promise<Response> {
  if (error instanceof Refusal) {
    const { status, message, retryAfterSeconds } = error;
    return problem(status, message, retryAfterSeconds ? { "retry-after": String(retryAfterSeconds) } : {});
  }
  if (error instanceof InputError) return problem(422, error.message);
  services.onError(error);
  if (await services.disk.isFull()) return problem(503, diskIsFull);
  return services.database.pool.query("SELECT").then(
    () => problem(500, "Crosscheck failed to answer. The server's log has the cause."),
    () => problem(503, "The database does not answer. Try again when it is back."),
  );
}
