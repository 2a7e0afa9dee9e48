import { systemClock } from "@crosscheck/core/clock";
import type { OpenModel } from "@crosscheck/core/models/model";
import type { RunEnvironment } from "@crosscheck/core/run/run-environment";
import type { PipelineEvent, RunEvent } from "@crosscheck/core/run/run-event";
import { runPipeline } from "@crosscheck/core/run/run-pipeline";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { openModel } from "./open-model";

const schemaRefusers = new Set<string>();

/** Runs the pipeline in this process, and gives its history. */
export async function runLocally(
  spec: RunSpec,
  environment: Omit<RunEnvironment, "openModel" | "clock"> & { openModel?: OpenModel },
  onEvent?: (event: PipelineEvent) => void,
): Promise<RunEvent[]> {
  const events: RunEvent[] = [];
  for await (const event of runPipeline(spec, {
    openModel,
    ...environment,
    schemaRefusers,
    clock: systemClock,
  })) {
    if (event.type !== "text") events.push(event);
    onEvent?.(event);
  }
  return events;
}
