import { type Case, strictCaseSchema } from "../case/case";
import { memoryWorkspace } from "../case/memory-workspace";
import { systemClock } from "../clock";
import { InputError } from "../input-error";
import { parseInput } from "../parse/parse-input";
import type { Registry } from "../verifiers/verifier";
import { withGivenCall } from "./client-calls";
import { presentRun } from "./present-run";
import type { Run } from "./run";
import type { RunEvent } from "./run-event";
import { runPipeline } from "./run-pipeline";
import { makeRunSpec, settingsSchema } from "./run-spec";
import { foldEvents } from "./run-state";

/**
 * Verifies a case's output with no model, disk or network. The verifiers run in the order given.
 * Rejects with an `InputError` for an invalid case or check, before any verifier runs.
 */
export async function verifyCase(input: Case, verifiers: Registry): Promise<Run> {
  const given = parseInput(strictCaseSchema, input, "The case is not valid");
  if (typeof given.output !== "string") throw new InputError('The case has no "output" to verify.');
  const repeated = verifiers.find(({ id }, index) => verifiers.findIndex((other) => other.id === id) < index);
  if (repeated)
    throw new InputError(`Two verifiers have the id "${repeated.id}". Rename one or leave it out.`);

  const spec = makeRunSpec(
    given,
    { producer: null, judge: null, settings: settingsSchema.parse({}) },
    verifiers,
  );
  const events: RunEvent[] = [];
  for await (const event of runPipeline(spec, {
    verifiers,
    workspace: memoryWorkspace(),
    openModel: () => Promise.reject(new Error("verifying calls no model")),
    priceOf: () => null,
    clock: systemClock,
    signal: new AbortController().signal,
  })) {
    if (event.type !== "text") events.push(event);
  }
  const caseId = given.id?.toString() ?? null;
  return presentRun(
    { id: caseId ?? "1", caseId },
    spec,
    foldEvents(await withGivenCall(spec, events, () => null)),
  );
}
