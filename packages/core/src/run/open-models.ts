import { InputError } from "../input-error";
import { type Identity, independenceWarnings, judgeConflict, sameness } from "../judge/independence";
import { judgesOf } from "../judge/panel";
import { type Model, type ModelInfo, type OpenModel, targetPrefix } from "../models/model";
import { ModelError } from "../models/model-error";
import { producerSettingsOf } from "../models/producer-settings";
import { defaultOutputTokens } from "../targets/reasoning-room";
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

type Named = TargetChoice &
  Pick<RunSpec, "judge" | "panel" | "planner"> &
  Partial<Pick<RunSpec, "settings" | "system" | "messages" | "tools">>;

/** Opens a run's models, and refuses a judge that is the producer or another judge. Nothing is generated. */
export async function openModels(
  spec: Named,
  target: Target,
  open: OpenModel,
  signal: AbortSignal,
): Promise<RunModels> {
  const ids = judgesOf(spec);
  const service = [...ids, spec.planner].find((id) => id?.startsWith(targetPrefix));
  if (service)
    throw new InputError(`${service} is a target, and cannot be a judge or a planner. Name a model.`);
  const made = spec.model ?? spec.producer;
  if (made !== null && ids.includes(made)) refuse({ id: made }, [{ id: made }]);
  // The model behind a draft that exists matters only for comparing with a judge.
  const producer = target.ready && ids.length === 0 ? null : await target.identify(open, signal);
  const judges: Model[] = [];
  for (const id of ids) judges.push(await open(id, signal));
  const present = judges.map(({ info }) => info);
  const maker = producer ?? (made === null ? null : { id: made });
  refuse(maker, present);
  return {
    producer,
    judges,
    warnings: [
      ...(maker ? present.flatMap((judge) => independenceWarnings(maker, judge)) : []),
      ...(producer && !target.ready ? unsentParts(spec, producer) : []),
    ],
  };
}

/** No fault: a suite that sets a service beside a model has these for the model, and the service has its own. */
function unsentParts({ system, messages, tools }: Named, { id, takes }: ModelInfo): string[] {
  if (!takes) return [];
  const inMessages = messages !== undefined || takes.includes("messages");
  return [system && !inMessages && "system", tools && "tools"].flatMap((part) =>
    part && !takes.includes(part)
      ? `${id} was not sent the case's "${part}", since its request holds no {{${part}}}.`
      : [],
  );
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
 * Refuses an unknown model, a setting that it lacks or a dependent judge as the user's mistake, before a run exists. A provider
 * that is down is not one: the run is accepted and reports that itself.
 */
export async function checkModels(spec: Named, open: OpenModel, signal: AbortSignal): Promise<void> {
  try {
    await openModels(spec, chooseTarget(spec), open, signal);
    const [id, settings] = [spec.model ?? spec.producer, producerSettingsOf(spec.settings ?? {})];
    const isLimited = (spec.settings?.maxOutputTokens ?? defaultOutputTokens) !== defaultOutputTokens;
    if (id?.startsWith(targetPrefix) && !spec.given && isLimited)
      throw new InputError(`${id} does not take maxOutputTokens. Leave it out, or choose another producer.`);
    if (id !== null && !spec.given && Object.keys(settings).length > 0) {
      const refusal = (await open(id, signal)).refuses?.(settings);
      if (refusal) throw new InputError(refusal);
    }
    if (spec.planner !== undefined && spec.planner !== spec.judge) await open(spec.planner, signal);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.kind === "unknown-model") throw new InputError(error.message);
  }
}
