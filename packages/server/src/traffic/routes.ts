import { Hono } from "hono";
import type { ApiEnv } from "../platform/handlers";
import { describe, query } from "../platform/open-api";
import { getLiveReport } from "./live-report";
import { liveQuerySchema, liveReportSchema } from "./live-report-schema";

export const trafficRoutes = new Hono<ApiEnv>().get(
  "/v1/live",
  describe(
    "Live traffic's volume, cost, latency and results, over time and by model, project and tag",
    liveReportSchema,
  ),
  query(liveQuerySchema),
  async (c) => c.json(await getLiveReport(c.var.services, c.req.valid("query"))),
);
