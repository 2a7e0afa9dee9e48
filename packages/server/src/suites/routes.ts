import { limits } from "@crosscheck/core/limits";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { suiteSchema } from "@crosscheck/core/suites/suite";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, bodyUpTo, call, callWithId } from "../platform/handlers";
import { body, describe, query } from "../platform/open-api";
import { notFound } from "../platform/refusal";
import { download } from "../platform/responses";
import type { ReadingJobs } from "../platform/threads/jobs";
import { removeCases, saveCase } from "./edit-cases";
import { editSettings } from "./edit-settings";
import { countOutputs, findSuite, suiteSummarySchema, versionSchema } from "./find-suite";
import { importCases } from "./import-cases";
import { listSuites, suitePageSchema, suitesQuerySchema } from "./list-suites";
import { exportSuite, loadSuite } from "./load-suite";
import { archiveSuite, moveSuite, renameSuite, restoreVersion } from "./manage-suite";
import { proposeCase } from "./rejection";
import { createSuite, saveQuerySchema, saveSuite } from "./save-suite";

const versionQuerySchema = z.object({
  version: versionSchema.optional().describe("The version's number. By default, the latest."),
});

const versionIn = (given: unknown): number | undefined => parseInput(versionQuerySchema, given).version;

/** Room for the largest suite that can be saved, with its settings and separators. */
const large = bodyUpTo(limits.savedMegabytes + 10);

export const suiteRoutes = new Hono<ApiEnv>()
  .get(
    "/v1/suites",
    describe("List suites by name, without their cases", suitePageSchema),
    query(suitesQuerySchema),
    async (c) => c.json(await listSuites(c.var.services, c.req.valid("query"))),
  )
  .post(
    "/v1/suites",
    describe(
      "Save a suite under its name: as a new suite, or as the next version if the content differs",
      suiteSummarySchema,
    ),
    large,
    body(suiteSchema),
    query(saveQuerySchema),
    async (c) =>
      c.json(await saveSuite(c.var.services, c.var.actor, c.req.valid("json"), c.req.valid("query"))),
  )
  .get(
    "/v1/suites/:id",
    describe("Get a suite with its cases, by id or name", suiteSummarySchema.extend({ suite: suiteSchema })),
    query(versionQuerySchema),
    async (c) => c.json(await loadSuite(c.var.services, c.req.param("id"), versionIn(c.req.valid("query")))),
  )
  .get(
    "/v1/suites/:id/export",
    describe("Download a suite as YAML, by id or name", "application/octet-stream"),
    query(versionQuerySchema),
    async (c) => {
      const { suite } = await loadSuite(c.var.services, c.req.param("id"), versionIn(c.req.valid("query")));
      const { name, content } = exportSuite(suite);
      return download(name, content);
    },
  )
  .get("/internal/suite", query(versionQuerySchema.extend({ name: z.string() })), async (c) => {
    const { name = "", version } = c.req.valid("query");
    const head = await findSuite(c.var.services, name, versionIn({ version })).catch(notFound);
    return c.json(head && { ...head, withOutput: await countOutputs(c.var.services, head) });
  })
  .post(
    "/internal/suite-preview",
    call(({ threads }, _, request: Parameters<ReadingJobs["previewCase"]>[0]) =>
      threads.read(request, "previewCase", request),
    ),
  )
  .post("/internal/suites", large, call(createSuite))
  .post("/internal/suites/:id/import", large, callWithId(importCases))
  .put("/internal/suites/:id/name", callWithId(renameSuite))
  .put("/internal/suites/:id/project", callWithId(moveSuite))
  .put("/internal/suites/:id/archived", callWithId(archiveSuite))
  .put("/internal/suites/:id/settings", callWithId(editSettings))
  .put("/internal/suites/:id/case", callWithId(saveCase))
  .delete("/internal/suites/:id/cases", callWithId(removeCases))
  .post("/internal/suites/:id/restore", callWithId(restoreVersion))
  .get("/internal/runs/:id/case", query(z.object({ attempt: z.string().optional() })), async (c) =>
    c.json(await proposeCase(c.var.services, c.var.actor, c.req.param("id"), c.req.valid("query").attempt)),
  );
