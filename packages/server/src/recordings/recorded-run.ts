import { limits } from "@crosscheck/core/limits";
import { runEventSchema } from "@crosscheck/core/run/run-event";
import { runSpecSchema } from "@crosscheck/core/run/run-spec";
import { z } from "zod";

/** Far more than ten rounds with seven judges and every retry make. */
const mostEvents = 5000;

export const recordedRunSchema = z.object({
  projectId: z.uuid(),
  batchId: z.uuid().nullable(),
  caseId: z.string().max(limits.caseId).nullable(),
  /** In the batch. */
  place: z.object({ position: z.int(), repeat: z.int() }).optional(),
  spec: runSpecSchema.extend({ version: z.int().optional() }),
  events: z.array(runEventSchema).max(mostEvents),
});

export type RecordedRun = z.infer<typeof recordedRunSchema>;
