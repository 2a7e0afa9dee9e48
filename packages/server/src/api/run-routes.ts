import { pruneDrafts } from "../admin/prune-drafts";
import { runAgain } from "../runs/create-run";
import { findRun } from "../runs/get-run";
import { watchRun } from "../runs/watch-run";
import { eventStream } from "./responses";
import { internalRoute, type Route } from "./route";

export const runRoutes: Route[] = [
  internalRoute("POST", "plan", ({ services, body }) => services.threads.read(body, "previewPlan", body)),
  internalRoute("POST", "prune", ({ services, actor, body }) => pruneDrafts(services.database, actor, body)),
  internalRoute("POST", "runs/:id/again", ({ services, actor, id }) => runAgain(services, actor, id)),
  internalRoute("GET", "runs/:id/updates", async ({ services, actor, id }) => {
    const run = await findRun(services, id);
    return eventStream((signal) => watchRun(services, actor, run.id, signal));
  }),
];
