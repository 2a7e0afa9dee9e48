import { givenTarget } from "../targets/given-target";
import { modelTarget } from "../targets/model-target";
import type { Target } from "../targets/target";
import type { RunSpec } from "./run-spec";

export type TargetChoice = Pick<RunSpec, "producer"> & Partial<Pick<RunSpec, "given">>;

/** Once a given output has been sent back, its producer does the work. */
export function chooseTarget({ given, producer }: TargetChoice, isSentBack = false): Target {
  return given && !isSentBack ? givenTarget(given, producer) : modelTarget(producer);
}
