import { findTarget, type Targets } from "../targets/named-targets";
import type { RunSpec } from "./run-spec";

type Produced = Pick<RunSpec, "producer" | "model" | "settings" | "tools">;

/**
 * A planned run as one producer does it in one repeat. A target's own settings go before the run's. One seed for
 * all repeats would make them one draft counted many times, so each has the next.
 */
export function onProducer<Spec extends Omit<Produced, "producer">>(
  spec: Spec,
  producer: string,
  targets?: Targets | null,
  repeat = 1,
): Spec & Produced {
  const target = findTarget(targets, producer);
  const { model, tools, ...own } =
    target && "model" in target ? target : { model: undefined, tools: undefined };
  const settings = { ...spec.settings, ...own };
  if (settings.seed !== undefined) settings.seed += repeat - 1;
  return {
    ...spec,
    producer,
    settings,
    ...(model && { model }),
    ...(tools && { tools: spec.tools ?? tools }),
  };
}
