import { limits } from "@crosscheck/core/limits";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { suiteSchema } from "@crosscheck/core/suites/suite";
import { z } from "zod";
import { notFound } from "../platform/read-failures";
import { countOutputs } from "../suites/count-outputs";
import { removeCases, saveCase } from "../suites/edit-cases";
import { editSettings } from "../suites/edit-settings";
import { exportSuite } from "../suites/export-suite";
import { findSuite, suiteSummarySchema, versionSchema } from "../suites/find-suite";
import { importCases } from "../suites/import-cases";
import { listSuites, suitePageSchema, suitesQuerySchema } from "../suites/list-suites";
import { loadSuite, type SavedSuite } from "../suites/load-suite";
import { archiveSuite, renameSuite, restoreVersion } from "../suites/manage-suite";
import { moveSuite } from "../suites/move-suite";
import { saveRunAsCase } from "../suites/save-run-as-case";
import { createSuite, saveQuerySchema, saveSuite } from "../suites/save-suite";
import { download } from "./responses";
import { internalRoute, type OpenCall, type Route } from "./route";

const versionQuerySchema = z.object({
  version: versionSchema.optional().describe("By default, the latest."),
});

function load({ services, id, query }: OpenCall): Promise<SavedSuite> {
  return loadSuite(services, id, parseInput(versionQuerySchema, query).version);
}

/** Room for the largest suite that can be saved, with its settings and separators. */
const large = { maxMegabytes: limits.savedMegabytes + 10 };

const changes = [
  ["PUT", "suites/:id/name", renameSuite],
  ["PUT", "suites/:id/project", moveSuite],
  ["PUT", "suites/:id/archived", archiveSuite],
  ["PUT", "suites/:id/settings", editSettings],
  ["PUT", "suites/:id/case", saveCase],
  ["DELETE", "suites/:id/cases", removeCases],
  ["POST", "suites/:id/restore", restoreVersion],
  ["POST", "runs/:id/case", saveRunAsCase],
] as const;

export const suiteRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/suites",
    summary: "List suites by name, without their cases",
    query: suitesQuerySchema,
    response: suitePageSchema,
    handle: ({ services, query }) => listSuites(services, query),
  },
  {
    method: "POST",
    path: "/api/v1/suites",
    summary: "Save a suite under its name: as a new suite, or as the next version if the content differs",
    body: suiteSchema,
    query: saveQuerySchema,
    response: suiteSummarySchema,
    ...large,
    handle: ({ services, actor, body, query }) => saveSuite(services, actor, body, query),
  },
  {
    method: "GET",
    path: "/api/v1/suites/:id",
    summary: "Get a suite with its cases, by id or name",
    query: versionQuerySchema,
    response: suiteSummarySchema.extend({ suite: suiteSchema }),
    handle: load,
  },
  {
    method: "GET",
    path: "/api/v1/suites/:id/export",
    summary: "Download a suite as YAML, by id or name",
    query: versionQuerySchema,
    media: "application/octet-stream",
    async handle(call) {
      const { name, content } = exportSuite((await load(call)).suite);
      return download(name, content);
    },
  },
  internalRoute("GET", "suite", async ({ services, query }) => {
    const { version } = parseInput(versionQuerySchema, query);
    const head = await findSuite(services, query.name ?? "", version).catch(notFound);
    return head && { ...head, withOutput: await countOutputs(services, head) };
  }),
  internalRoute("POST", "suite-preview", ({ services, body }) =>
    services.threads.read(body, "previewCase", body),
  ),
  {
    ...internalRoute("POST", "suites", ({ services, actor, body }) => createSuite(services, actor, body)),
    ...large,
  },
  {
    ...internalRoute("POST", "suites/:id/import", ({ services, actor, id, body }) =>
      importCases(services, actor, id, body),
    ),
    ...large,
  },
  ...changes.map(([method, path, change]) =>
    internalRoute(method, path, ({ services, actor, id, body }) => change(services, actor, id, body)),
  ),
];
