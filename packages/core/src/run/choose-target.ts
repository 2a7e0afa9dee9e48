import { targetPrefix } from "../models/model";
import { givenTarget } from "../targets/given-target";
import { modelTarget } from "../targets/model-target";
import { serviceTarget } from "../targets/service-target";
import type { Target } from "../targets/target";
import type { RunSpec } from "./run-spec";

export type TargetChoice = Pick<RunSpec, "producer" | "model"> & Partial<Pick<RunSpec, "given">>;

/** Once a given output has been sent back, its producer does the work. */
export function chooseTarget({ given, producer, model }: TargetChoice, isSentBack = false): Target {
  const id = model ?? producer;
  if (given && !isSentBack) return givenTarget(given, id);
  return id?.startsWith(targetPrefix) ? serviceTarget(id) : modelTarget(id);
}
