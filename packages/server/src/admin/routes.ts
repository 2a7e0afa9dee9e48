import { Hono } from "hono";
import { z } from "zod";
import { diskIsFull } from "../platform/disk-watch";
import { type ApiEnv, call, handle } from "../platform/handlers";
import { describe } from "../platform/open-api";
import { countLiveWorkers } from "../platform/presence";
import { Refusal } from "../platform/refusal";
import { getMetrics } from "./metrics";
import { pruneDrafts } from "./prune-drafts";

export const healthRoutes = new Hono<ApiEnv>().get(
  "/health",
  describe(
    "Whether the database answers and has room on its disk (503 if not), and how many workers are alive",
    z.object({ status: z.literal("ok"), workers: z.int() }),
    { open: true },
  ),
  async (c) => {
    if (await c.var.services.disk.isFull()) throw new Refusal(503, diskIsFull);
    const workers = await countLiveWorkers(c.var.services.database).catch(() => null);
    if (workers === null) throw new Refusal(503, "The database does not answer.");
    return c.json({ status: "ok", workers });
  },
);

export const adminRoutes = new Hono<ApiEnv>()
  .get("/v1/metrics", describe("Metrics in Prometheus's text format", "text/plain"), call(getMetrics))
  .post(
    "/internal/prune",
    handle((c, request: Parameters<typeof pruneDrafts>[2]) =>
      pruneDrafts(c.var.services.database, c.var.actor, request),
    ),
  );
