import { Hono } from "hono";
import { notByKey } from "../platform/authenticate";
import { type ApiEnv, call, callWithId } from "../platform/handlers";
import { describe, query } from "../platform/open-api";
import { priceEarlierCalls, releaseHolds } from "./amend-calls";
import { getCostReport } from "./cost-report";
import { costReportSchema, costsQuerySchema } from "./cost-report-schema";
import { exportCalls, exportQuerySchema } from "./export-calls";
import { callPageSchema, callsQuerySchema, listCalls } from "./list-calls";
import { listTags, tagListSchema } from "./list-tags";
import { setProjectBudget } from "./project-budgets";
import { testService } from "./test-service";

export const ledgerRoutes = new Hono<ApiEnv>()
  .post("/internal/service-test", notByKey("test services"), call(testService))
  .get(
    "/v1/costs",
    describe(
      "What a period cost, over time and by model, stage, project, person, purpose and tag, beside the period before",
      costReportSchema,
    ),
    query(costsQuerySchema),
    async (c) => c.json(await getCostReport(c.var.services, c.req.valid("query"))),
  )
  .get("/v1/calls", describe("List the ledger's calls", callPageSchema), query(callsQuerySchema), async (c) =>
    c.json(await listCalls(c.var.services, c.req.valid("query"))),
  )
  .get(
    "/v1/calls/export",
    describe("Download every matching call, as CSV or as one JSON array", "*/*"),
    query(exportQuerySchema),
    (c) => exportCalls(c.var.services, c.req.valid("query")),
  )
  .get("/v1/tags", describe("List the tags in use", tagListSchema), async (c) =>
    c.json(await listTags(c.var.services.database.prisma)),
  )
  .post("/internal/budgets/:id/release", callWithId(releaseHolds))
  .post("/internal/prices/earlier", call(priceEarlierCalls))
  .put("/internal/projects/:id/budget", callWithId(setProjectBudget));
