import { type GivenCase, strictCaseSchema } from "../case/case";
import { InputError } from "../input-error";
import { parseInput } from "../parse/parse-input";
import { presentRun } from "../run/present-run";
import type { Run } from "../run/run";
import { runCase } from "../run/run-case";
import { makeRunSpec, settingsSchema } from "../run/run-spec";
import type { Registry } from "../verifiers/verifier";
import { fillGiven } from "./case-filler";

/**
 * Verifies a case's output with no model, disk or network. The verifiers run in the order given.
 * Rejects with an `InputError` for an invalid case or check, before any verifier runs.
 */
export async function verifyCase(input: GivenCase, verifiers: Registry): Promise<Run> {
  const given = parseInput(strictCaseSchema, input, "The case is not valid");
  if (typeof given.output !== "string" && !given.messages)
    throw new InputError('The case has no "output" to verify.');
  const repeated = verifiers.find(({ id }, index) => verifiers.findIndex((other) => other.id === id) < index);
  if (repeated)
    throw new InputError(`Two verifiers have the id "${repeated.id}". Rename one or leave it out.`);

  const spec = makeRunSpec(
    fillGiven(given, verifiers),
    { producer: null, judge: null, settings: settingsSchema.parse({}) },
    verifiers,
  );
  const { state } = await runCase(spec, { verifiers });
  const caseId = given.id?.toString() ?? null;
  return presentRun({ id: caseId ?? "1", caseId }, spec, state);
}
