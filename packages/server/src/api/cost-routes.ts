import { getCostReport } from "../ledger/cost-report";
import { costReportSchema, costsQuerySchema } from "../ledger/cost-report-schema";
import { exportCalls, exportQuerySchema } from "../ledger/export-calls";
import { callPageSchema, callsQuerySchema, listCalls } from "../ledger/list-calls";
import { priceEarlierCalls } from "../ledger/price-earlier-calls";
import { setProjectBudget } from "../ledger/project-budgets";
import { releaseHolds } from "../ledger/release-holds";
import { cancelPrice, setPrice } from "../models/prices";
import { storedRunSchema } from "../runs/get-run";
import { resumeRun, resumeSchema } from "../runs/resume-run";
import { resumeStopped } from "../runs/resume-stopped";
import { internalRoute, type Route } from "./route";

export const costRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/costs",
    summary:
      "What a period cost, over time and by model, stage, project, person and purpose, beside the period before",
    query: costsQuerySchema,
    response: costReportSchema,
    handle: ({ services, query }) => getCostReport(services, query),
  },
  {
    method: "GET",
    path: "/api/v1/calls",
    summary: "List the ledger's calls",
    query: callsQuerySchema,
    response: callPageSchema,
    handle: ({ services, query }) => listCalls(services, query),
  },
  {
    method: "GET",
    path: "/api/v1/calls/export",
    summary: "Download every matching call, as CSV or as one JSON array",
    query: exportQuerySchema,
    handle: ({ services, query }) => exportCalls(services, query),
  },
  {
    method: "POST",
    path: "/api/v1/runs/:id/resume",
    summary:
      "Go on with a stopped run as its next attempt, keeping its drafts and scores. 409 when it was not stopped",
    body: resumeSchema,
    response: storedRunSchema,
    status: 202,
    handle: ({ services, actor, id, body }) => resumeRun(services, actor, id, body),
  },
  internalRoute("PUT", "prices", ({ services, actor, body }) => setPrice(services, actor, body)),
  internalRoute("DELETE", "prices/:id", ({ services, actor, id }) => cancelPrice(services, actor, id)),
  internalRoute("POST", "budgets/:id/release", ({ services, actor, id }) =>
    releaseHolds(services, actor, id),
  ),
  internalRoute("POST", "projects/:id/resume", ({ services, actor, id }) =>
    resumeStopped(services, actor, id),
  ),
  internalRoute("POST", "prices/earlier", ({ services, actor, body }) =>
    priceEarlierCalls(services, actor, body),
  ),
  internalRoute("PUT", "projects/:id/budget", ({ services, actor, id, body }) =>
    setProjectBudget(services, actor, id, body),
  ),
];
