import { targetPrefix } from "@crosscheck/core/models/model";
import type { Targets } from "@crosscheck/core/targets/named-targets";
import type { ModelChoice, ModelList } from "@crosscheck/server/models/list-models";

export interface ProducerChoice extends ModelChoice {
  /** For a suite's target, the model behind it, which its judge may not be. */
  behind?: ModelChoice;
}

/** The suite's own targets, which hide services of the same name, then the services and the models. */
export function producerChoices({ models, services }: ModelList, targets?: Targets | null): ProducerChoice[] {
  const own = Object.entries(targets ?? {}).flatMap(([name, target]) => {
    if (!("model" in target)) return [];
    const behind =
      models.find(({ id }) => id === target.model.replace(/:latest$/, "")) ?? unlisted(target.model);
    return { ...behind, id: targetPrefix + name, behind };
  });
  return [...own, ...services.filter(({ id }) => !own.some((target) => target.id === id)), ...models];
}

/** A gateway answers to more names than it lists. */
function unlisted(id: string): ModelChoice {
  const unknown = {
    weights: null,
    architecture: null,
    parameters: null,
    contextTokens: null,
    sizeBytes: null,
  };
  return { id, ...unknown, tools: false, thinking: false, price: null };
}
