import { InputError } from "../input-error";
import { type Identity, independenceWarnings, judgeConflict, sameness } from "../judge/independence";
import { judgesOf } from "../judge/panel";
import type { Model, ModelInfo, OpenModel } from "../models/model";
import { ModelError } from "../models/model-error";
import type { Target } from "../targets/target";
import { chooseTarget, type TargetChoice } from "./choose-target";
import type { RunSpec } from "./run-spec";

export interface RunModels {
  producer: ModelInfo | null;
  judges: Model[];
  /** What weakens the judges' independence. */
  warnings: string[];
}

export class SameWeightsError extends InputError {}

type Named = TargetChoice & Pick<RunSpec, "judge" | "panel" | "planner">;

/** Opens a run's models, and refuses a judge that is the producer or another judge. Nothing is generated. */
export async function openModels(
  spec: Named,
  target: Target,
  open: OpenModel,
  signal: AbortSignal,
): Promise<RunModels> {
  const ids = judgesOf(spec);
  if (spec.producer !== null && ids.includes(spec.producer))
    refuse({ id: spec.producer }, [{ id: spec.producer }]);
  // The model behind a draft that exists matters only for comparing with a judge.
  const producer = target.ready && ids.length === 0 ? null : await target.identify(open, signal);
  const judges: Model[] = [];
  for (const id of ids) judges.push(await open(id, signal));
  const present = judges.map(({ info }) => info);
  const maker = producer ?? (spec.producer === null ? null : { id: spec.producer });
  refuse(maker, present);
  return {
    producer,
    judges,
    warnings: maker ? present.flatMap((judge) => independenceWarnings(maker, judge)) : [],
  };
}

function refuse(producer: Identity | null, judges: Identity[]): void {
  for (const [index, judge] of judges.entries()) {
    const conflict = producer && judgeConflict(producer, judge);
    if (conflict) throw new SameWeightsError(conflict);
    const twin = judges.slice(0, index).find((other) => sameness(other, judge));
    if (twin)
      throw new SameWeightsError(
        `The judges ${twin.id} and ${judge.id} are one model, which would vote twice. Take one off the panel.`,
      );
  }
}

/**
 * Refuses an unknown model or a dependent judge as the user's mistake, before a run exists. A provider
 * that is down is not one: the run is accepted and reports that itself.
 */
export async function checkModels(spec: Named, open: OpenModel, signal: AbortSignal): Promise<void> {
  try {
    await openModels(spec, chooseTarget(spec), open, signal);
    if (spec.planner !== undefined && spec.planner !== spec.judge) await open(spec.planner, signal);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.kind === "unknown-model") throw new InputError(error.message);
  }
}
