import type { OpenModel } from "@crosscheck/core/models/model";
import { CallQueue, modelGroup } from "@crosscheck/providers/call-queue";
import type { LocalOptions } from "../local/local-options";
import { openModel } from "../local/open-model";

export interface ModelTurns {
  /** How many runs to work on at a time. */
  width: number;
  /** For one run, which is told how long each of its calls waited. */
  opener(onWait: (milliseconds: number) => void): OpenModel;
}

/** Where a run would make a local server change models, more runs are begun and their calls go model by model. */
export async function modelTurns(
  { producers, judges, planner }: { producers: string[]; judges: string[]; planner?: string },
  { concurrency, command, budgetUsd, budgetTokens }: LocalOptions & { concurrency: number },
  signal: AbortSignal,
): Promise<ModelTurns> {
  const countLocal = async (ids: string[]): Promise<number> => {
    // A model that cannot be opened is the run's to report.
    const models = await Promise.all(ids.map((id) => openModel(id, signal).catch(() => null)));
    return models.filter((model) => model?.info.local).length;
  };
  const others = [...new Set([...judges, ...(planner === undefined ? [] : [planner])])];
  const localModelsOfRun = (await countLocal(others)) + Math.min(1, await countLocal(producers));
  // The user's command may not bear more copies of itself than the concurrency, and a budget could go on drafts alone.
  if (localModelsOfRun < 2 || (command ?? budgetUsd ?? budgetTokens) !== undefined)
    return { width: concurrency, opener: () => openModel };

  const line = new CallQueue(concurrency);
  return {
    width: concurrency + modelGroup,
    opener: (onWait) => async (id, openSignal, use) => {
      const model = await openModel(id, openSignal, use);
      const caller = { loads: model.info.local ? model.info.id : null, priority: 0 };
      return {
        ...model,
        async admit(callSignal) {
          const joined = Date.now();
          const places: ((() => void) | undefined)[] = [];
          const leave = (): void => {
            for (const free of places) free?.();
          };
          try {
            places.push(await line.join(caller, callSignal));
            places.push(await model.admit?.(callSignal));
            return leave;
          } catch (error) {
            leave();
            throw error;
          } finally {
            onWait(Date.now() - joined);
          }
        },
      };
    },
  };
}
