import { Hono } from "hono";
import { closeRecordedBatch } from "../batches/recorded-batch";
import { recordAudit } from "../judges/record-audit";
import { type ApiEnv, call, callWithId, handle, idempotencyKey } from "../platform/handlers";
import { openRecording } from "./open-recording";
import { recordLog } from "./record-log";
import { recordRun } from "./record-run";

type Recording = Parameters<typeof openRecording>[2];
type Run = Parameters<typeof recordRun>[2];

/** For the command line, which may be older than the server: add to these, never change them. */
export const recordingRoutes = new Hono<ApiEnv>()
  .post(
    "/internal/recordings",
    handle((c, recording: Recording) =>
      openRecording(c.var.services, c.var.actor, recording, idempotencyKey(c)),
    ),
  )
  .post(
    "/internal/recordings/runs",
    handle((c, run: Run) => recordRun(c.var.services, c.var.actor, run, idempotencyKey(c))),
  )
  .post(
    "/internal/recordings/audit-runs",
    handle((c, run: Run) => recordRun(c.var.services, c.var.actor, run, idempotencyKey(c), "audit")),
  )
  .post("/internal/recordings/logs", call(recordLog))
  .post("/internal/recordings/audits", call(recordAudit))
  .post("/internal/recordings/:id/close", callWithId(closeRecordedBatch));
