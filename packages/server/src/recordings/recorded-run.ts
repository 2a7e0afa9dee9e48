import { limits } from "@crosscheck/core/limits";
import { runEventSchema } from "@crosscheck/core/run/run-event";
import { runSpecSchema } from "@crosscheck/core/run/run-spec";
import { z } from "zod";
import { allTime } from "../ledger/sum-usage";

/** Far more than ten rounds with seven judges and every retry make. */
const mostEvents = 5000;

/** Names a turn or a call in an agent's log. */
export const loggedSchema = z.object({
  id: z.string().regex(/^[!-~]{1,400}$/),
  /** Milliseconds since 1970. */
  time: z.int().min(allTime.from).lt(allTime.to),
});

export const recordedRunSchema = z.object({
  projectId: z.uuid(),
  batchId: z.uuid().nullable(),
  caseId: z.string().max(limits.caseId).nullable(),
  /** In the batch. */
  place: z.object({ position: z.int(), repeat: z.int() }).optional(),
  /** The turn that the run is of. It is stored once, at that time. */
  logged: loggedSchema.optional(),
  spec: runSpecSchema.extend({ version: z.int().optional() }),
  events: z.array(runEventSchema).max(mostEvents),
});

export type RecordedRun = z.infer<typeof recordedRunSchema>;
