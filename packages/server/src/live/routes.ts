import { Hono } from "hono";
import type { ApiEnv } from "../platform/handlers";
import { body, describe } from "../platform/open-api";
import { explainMissingRun } from "./explain-missing-run";
import { getLiveSettings, liveChangeSchema, liveSettingsSchema, setLiveSettings } from "./live-settings";
import { liveRunsStored } from "./submit-live-run";

export const liveRoutes = new Hono<ApiEnv>()
  // The gateway names a run in its reply, before the run is stored.
  .use(async (c, next) => {
    const id = /^\/api\/v1\/runs\/([\w-]+)/.exec(c.req.path)?.[1];
    if (id) await liveRunsStored(c.var.services, id);
    await next();
    if (id && c.res.status === 404) await explainMissingRun(c.var.services, id);
  })
  .get(
    "/v1/projects/:id/live",
    describe("How a project, by id or name, keeps and judges its live traffic", liveSettingsSchema),
    async (c) => c.json(await getLiveSettings(c.var.services, c.req.param("id"))),
  )
  .put(
    "/v1/projects/:id/live",
    describe("Set a project's retention period or its judged sample", liveSettingsSchema),
    body(liveChangeSchema),
    async (c) =>
      c.json(await setLiveSettings(c.var.services, c.var.actor, c.req.param("id"), c.req.valid("json"))),
  );
