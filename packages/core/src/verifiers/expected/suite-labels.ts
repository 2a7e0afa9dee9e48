import type { Expected } from "../../case/expected";
import { mostLabels } from "./expected-options";
import { labelKey } from "./known-labels";
import { referencesOf } from "./reference";

/** The labels among many cases' expected answers. Short answers that seldom repeat, such as names, are none. */
export function suiteLabels(cases: readonly { expected?: Expected | null }[]): string[] | undefined {
  const labels = new Map<string, string>();
  const isLabel = new Map<string, boolean>();
  let count = 0;
  for (const { expected } of cases) {
    if (typeof expected !== "string") continue;
    if (!isLabel.has(expected)) isLabel.set(expected, referencesOf(expected)[0]?.compare === "label");
    if (!isLabel.get(expected)) continue;
    count++;
    if (!labels.has(labelKey(expected))) labels.set(labelKey(expected), expected.trim());
    if (labels.size > mostLabels) return undefined;
  }
  const repeats = labels.size < count && labels.size <= Math.max(5, count / 2);
  return labels.size > 1 && repeats ? [...labels.values()].sort() : undefined;
}
