// The public surface. Every other module of this package is internal.
import type { GivenCase as Case } from "./case/case";
import type { Run } from "./run/run";
import { verifyCase as verifyWith } from "./suites/verify-case";
import { builtInVerifiers } from "./verifiers/built-in-verifiers";
import type { Registry } from "./verifiers/verifier";

export { z } from "zod";
export { InputError } from "./input-error";
export type { Demand, Evidence, Observation, Outcome, Verifier } from "./verifiers/verifier";
export type { TaskText } from "./wording/task-text";
export type { Case, Run };
export { builtInVerifiers };

/** Verifies a case's output with no model, disk or network. Rejects with an `InputError` for an invalid case. */
export function verifyCase(input: Case, verifiers: Registry = builtInVerifiers): Promise<Run> {
  return verifyWith(input, verifiers);
}
