import { InputError } from "../input-error";
import { type Identity, independenceWarnings, judgeConflict, sameness } from "../judge/independence";
import { judgesOf } from "../judge/panel";
import { type Model, type ModelInfo, type OpenModel, targetPrefix } from "../models/model";
import { ModelError } from "../models/model-error";
import { producerSettingsOf } from "../models/producer-settings";
import { defaultOutputTokens } from "../targets/reasoning-room";
import { serviceRefusal } from "../targets/service-parts";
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
  Partial<
    Pick<RunSpec, "settings" | "system" | "messages" | "tools" | "variables" | "expected" | "selfJudged">
  >;

/** Opens a run's models, and refuses a judge that is the producer or another judge. Nothing is generated. */
export async function openModels(
  spec: Named,
  target: Target,
  open: OpenModel,
  signal: AbortSignal,
): Promise<RunModels> {
  const ids = judgesOf(spec);
  for (const id of [...ids, spec.planner])
    if (await isService(id, open, signal))
      throw new InputError(`${id} is a target, and cannot be a judge or a planner. Name a model.`);
  const made = spec.model ?? spec.producer;
  if (made !== null && ids.includes(made) && !spec.selfJudged) refuse({ id: made }, [{ id: made }]);
  // The model behind a draft that exists matters only for comparing with a judge.
  const producer = target.ready && ids.length === 0 ? null : await target.identify(open, signal);
  const judges: Model[] = [];
  for (const id of ids) judges.push(await open(id, signal));
  const present = judges.map(({ info }) => info);
  const maker = producer ?? (made === null ? null : { id: made });
  refuse(spec.selfJudged ? null : maker, present);
  return {
    producer,
    judges,
    warnings: maker
      ? present.flatMap((judge) => judgeConflict(maker, judge) ?? independenceWarnings(maker, judge))
      : [],
  };
}

/** An endpoint that was named "target" before services were has models under their prefix. */
async function isService(id: string | undefined, open: OpenModel, signal: AbortSignal): Promise<boolean> {
  if (!id?.startsWith(targetPrefix)) return false;
  try {
    return (await open(id, signal)).info.takes !== undefined;
  } catch (error) {
    if (error instanceof ModelError && error.kind === "unknown-model") return true;
    throw error;
  }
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
    const { producer } = await openModels(spec, chooseTarget(spec), open, signal);
    const [id, settings] = [spec.model ?? spec.producer, producerSettingsOf(spec.settings ?? {})];
    const isLimited = (spec.settings?.maxOutputTokens ?? defaultOutputTokens) !== defaultOutputTokens;
    if (producer?.takes && !spec.given) {
      const refusal = isLimited
        ? `${id} does not take maxOutputTokens. Leave it out, or choose another producer.`
        : serviceRefusal(producer.id, producer.takes, spec);
      if (refusal) throw new InputError(refusal);
    }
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

/** One run of each kind that `checkModels` could tell from the others. */
export function samplesOf(runs: { spec: RunSpec }[]): RunSpec[] {
  const kindOf = (spec: RunSpec): string =>
    [
      spec.producer,
      !spec.given,
      !spec.system,
      !spec.messages,
      !spec.tools,
      spec.expected === undefined,
    ].join();
  return [...new Map(runs.map(({ spec }) => [kindOf(spec), spec])).values()];
}
