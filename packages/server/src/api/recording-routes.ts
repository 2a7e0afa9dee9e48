import { closeRecordedBatch } from "../batches/recorded-batch";
import { recordAudit } from "../judges/record-audit";
import { openRecording } from "../recordings/open-recording";
import { recordRun } from "../recordings/record-run";
import { internalRoute, type Route } from "./route";

/** For the command line, which may be older than the server: add to these, never change them. */
export const recordingRoutes: Route[] = [
  internalRoute("POST", "recordings", ({ services, actor, body, request }) =>
    openRecording(services, actor, body, request.headers.get("idempotency-key")),
  ),
  internalRoute("POST", "recordings/runs", ({ services, actor, body, request }) =>
    recordRun(services, actor, body, request.headers.get("idempotency-key")),
  ),
  internalRoute("POST", "recordings/audit-runs", ({ services, actor, body, request }) =>
    recordRun(services, actor, body, request.headers.get("idempotency-key"), "audit"),
  ),
  internalRoute("POST", "recordings/audits", ({ services, actor, body }) =>
    recordAudit(services, actor, body),
  ),
  internalRoute("POST", "recordings/:id/close", ({ services, actor, id }) =>
    closeRecordedBatch(services, actor, id),
  ),
];
