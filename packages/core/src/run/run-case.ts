import { memoryWorkspace } from "../case/memory-workspace";
import { systemClock } from "../clock";
import type { RunEnvironment } from "./run-environment";
import type { PipelineEvent, RunEvent } from "./run-event";
import { runPipeline } from "./run-pipeline";
import type { RunSpec } from "./run-spec";
import { foldEvents, type RunState } from "./run-state";

/** What is left out means no model, no disk, no price and no cancelling. */
export interface RunOptions extends Partial<RunEnvironment> {
  verifiers: RunEnvironment["verifiers"];
  /** The events to go on from. */
  history?: readonly RunEvent[];
  /** The run waits for it. */
  onEvent?(event: PipelineEvent): void | Promise<void>;
}

export interface FinishedAttempt {
  /** Those that followed the history. */
  events: RunEvent[];
  state: RunState;
}

const schemaRefusers = new Set<string>();

/** Runs one attempt at a case, for the library, the command line and the worker alike. */
export async function runCase(
  spec: RunSpec,
  { history = [], onEvent, ...given }: RunOptions,
): Promise<FinishedAttempt> {
  const environment: RunEnvironment = {
    openModel: (id) => Promise.reject(new Error(`no model is at hand, so ${id} cannot be opened`)),
    priceOf: () => null,
    clock: systemClock,
    schemaRefusers,
    ...given,
    workspace: given.workspace ?? memoryWorkspace(),
    signal: given.signal ?? new AbortController().signal,
  };
  const events: RunEvent[] = [];
  for await (const event of runPipeline(spec, environment, history)) {
    if (event.type !== "text") events.push(event);
    await onEvent?.(event);
  }
  return { events, state: foldEvents([...history, ...events]) };
}
