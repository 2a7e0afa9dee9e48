import type { Demand } from "./verifier";

const mostRepeats = 20;

/** In the task's order. One that says the same again is a repeat of the first. */
export function distinctDemands<Options>(
  demands: (Demand<Options> | null)[],
  keyOf: (options: Options) => string = JSON.stringify,
): Demand<Options>[] {
  const byKey = new Map<string, Demand<Options>>();
  for (const demand of demands.filter((demand) => demand !== null).sort((a, b) => a.range[0] - b.range[0])) {
    const key = keyOf(demand.options);
    const first = byKey.get(key);
    const repeats = [...(first?.repeats ?? []), demand.range].slice(0, mostRepeats);
    byKey.set(key, first ? { ...first, repeats } : demand);
  }
  return [...byKey.values()];
}
