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
  return id?.startsWith(targetPrefix) ? namedTarget(id) : modelTarget(id);
}

/** A service, unless it opens as a model of an endpoint that was named "target" before services were. */
function namedTarget(id: string): Target {
  const [service, model] = [serviceTarget(id), modelTarget(id)];
  return {
    ...service,
    restore: model.restore,
    async *draft(request, context) {
      const info = await service.identify(context.openModel, context.signal);
      return yield* (info?.takes ? service : model).draft(request, context);
    },
    // Only a model's draft says why it stopped.
    files: (draft, places) => (draft.stop === null ? service : model).files(draft, places),
  };
}
