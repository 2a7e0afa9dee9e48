import { Hono } from "hono";
import { type ApiEnv, call, callWithId, idempotencyKey } from "../platform/handlers";
import { body, describe, query } from "../platform/open-api";
import { download, eventStream } from "../platform/responses";
import type { ReadingJobs } from "../platform/threads/jobs";
import { cancelRun } from "./cancel-runs";
import { createRun, runAgain, runRequestSchema } from "./create-run";
import { findRun, getRun, storedRunSchema } from "./get-run";
import { fileQuerySchema, getRunFile } from "./get-run-file";
import { listRuns, runPageSchema, runsQuerySchema } from "./list-runs";
import { getPassRates, passRatesQuerySchema, passRatesSchema } from "./pass-rates";
import { resumeRun, resumeSchema, resumeStopped } from "./resume-run";
import { setBlindPercent } from "./review/sampling";
import { readerOf, revealSchema } from "./review/withhold";
import { watchRun } from "./watch-run";

export const runRoutes = new Hono<ApiEnv>()
  .post(
    "/v1/runs",
    describe("Start a run, or with `output` only verify", storedRunSchema, { status: 202, idempotent: true }),
    body(runRequestSchema),
    async (c) =>
      c.json(await createRun(c.var.services, c.var.actor, c.req.valid("json"), idempotencyKey(c)), 202),
  )
  .get(
    "/v1/runs",
    describe("List runs, without their outputs", runPageSchema),
    query(runsQuerySchema.extend(revealSchema.shape)),
    async (c) =>
      c.json(
        await listRuns(c.var.services, c.req.valid("query"), readerOf(c.var.actor, c.req.valid("query"))),
      ),
  )
  .get(
    "/v1/pass-rates",
    describe("How the team's own runs ended, in all and by a tag's values", passRatesSchema),
    query(passRatesQuerySchema.extend(revealSchema.shape)),
    async (c) =>
      c.json(
        await getPassRates(c.var.services, c.req.valid("query"), readerOf(c.var.actor, c.req.valid("query"))),
      ),
  )
  .get("/v1/runs/:id", describe("Get a run", storedRunSchema), query(revealSchema), async (c) =>
    c.json(await getRun(c.var.services, c.req.param("id"), readerOf(c.var.actor, c.req.valid("query")))),
  )
  .post(
    "/v1/runs/:id/cancel",
    describe("Cancel a run. 409 when it has finished", storedRunSchema),
    callWithId(cancelRun),
  )
  .post(
    "/v1/runs/:id/resume",
    describe(
      "Go on with a stopped run as its next attempt, keeping its drafts and scores. 409 when it was not stopped",
      storedRunSchema,
      { status: 202 },
    ),
    body(resumeSchema),
    async (c) =>
      c.json(await resumeRun(c.var.services, c.var.actor, c.req.param("id"), c.req.valid("json")), 202),
  )
  .get(
    "/v1/runs/:id/file",
    describe("Download a file of a run", "application/octet-stream"),
    query(fileQuerySchema),
    async (c) => {
      const { path, content } = await getRunFile(c.var.services, c.req.param("id"), c.req.valid("query"));
      return download(path, content);
    },
  )
  .post(
    "/internal/plan",
    call(({ threads }, _, request: Parameters<ReadingJobs["previewPlan"]>[0]) =>
      threads.read(request, "previewPlan", request),
    ),
  )
  .post("/internal/runs/:id/again", callWithId(runAgain))
  .get("/internal/runs/:id/updates", async (c) => {
    const run = await findRun(c.var.services, c.req.param("id"));
    return eventStream(c, (signal) => watchRun(c.var.services, c.var.actor, run.id, signal));
  })
  .post("/internal/projects/:id/resume", callWithId(resumeStopped))
  .put("/internal/review/sampling", call(setBlindPercent));
