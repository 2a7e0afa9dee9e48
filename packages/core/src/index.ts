// The public surface. Every other module of this package is internal.
export { z } from "zod";
export type { Case } from "./case/case";
export { InputError } from "./input-error";
export type { Run } from "./run/run";
export { verifyCase } from "./run/verify-case";
export { builtInVerifiers } from "./verifiers/built-in-verifiers";
export type { Demand, Evidence, Observation, Outcome, Verifier } from "./verifiers/verifier";
export type { TaskText } from "./wording/task-text";
