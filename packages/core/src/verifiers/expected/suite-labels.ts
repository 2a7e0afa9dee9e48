import type { Expected } from "../../case/expected";
import { hiddenVariables } from "../../case/expected-copies";
import type { Variables } from "../../case/variables";
import { mostLabels } from "./expected-options";
import { labelKey } from "./known-labels";
import { referencesOf } from "./reference";

/**
 * The labels among many cases' expected answers. Short answers that seldom repeat, such as names, are none
 * unless a column called them labels, and digits are classes only where nothing else is expected.
 */
export function suiteLabels(
  cases: readonly { expected?: Expected | null; variables?: Variables | null }[],
): string[] | undefined {
  const labels = new Map<string, string>();
  const seen = new Map<string, boolean>();
  const answers = cases.flatMap(({ expected }) =>
    expected === undefined || typeof expected === "object" ? [] : `${expected}`,
  );
  const areDigits = answers.every((answer) => /^\d$/.test(answer));
  let count = 0;
  for (const answer of answers) {
    if (!seen.has(answer)) seen.set(answer, areDigits || referencesOf(answer)[0]?.compare === "label");
    if (!seen.get(answer)) continue;
    count++;
    if (!labels.has(labelKey(answer))) labels.set(labelKey(answer), answer.trim());
    if (labels.size > mostLabels) return undefined;
  }
  const repeats = labels.size < count && labels.size <= Math.max(areDigits ? 0 : 5, count / 2);
  const areNamed = cases[0] && hiddenVariables(cases[0]).some((name) => name.endsWith("label"));
  // Among answers of every kind, a name that repeats is no class.
  const areMost = count * 4 >= cases.filter(({ expected }) => (expected ?? null) !== null).length * 3;
  return labels.size > 1 && areMost && (repeats || areNamed) ? [...labels.values()].sort() : undefined;
}
