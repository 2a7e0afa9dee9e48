import { sentenceAfter, sentenceBefore } from "../text/surroundings";
import type { Verifier } from "../verifiers/verifier";
import type { Check, Passage } from "./plan";
import type { TaskText } from "./task-text";

const conditional = /\b(?:if|when(?:ever)?|unless|in case|otherwise|by default|usually|where possible)\b/i;

export function checkOf(
  verifier: Verifier,
  options: unknown,
  origin: Check["origin"],
  source: Passage | null,
): Check {
  const asked = verifier.describe(options);
  return { verifier: verifier.id, options: options as Check["options"], asked, origin, source };
}

/**
 * What the rules read. `restated` are the system prompt's checks that the task has too. A system prompt
 * speaks of many tasks, so what it asks only under a condition, or what the task asks otherwise, is not read.
 */
export function readChecks(
  task: TaskText,
  system: TaskText | null,
  verifiers: readonly Verifier[],
): { checks: Check[]; restated: Check[] } {
  const readIn = (text: TaskText): Check[] =>
    verifiers.flatMap((verifier) =>
      (verifier.read?.(text) ?? []).map(({ options, range }) =>
        checkOf(verifier, options, "task", {
          text: text.text.slice(...range),
          range,
          ...(text === system && { system: true }),
        }),
      ),
    );
  const checks = readIn(task);
  if (!system) return { checks, restated: [] };

  const standing = readIn(system).filter(({ source }) => {
    const start = source?.range[0] ?? 0;
    const { instructions } = system;
    return !conditional.test(sentenceBefore(instructions, start) + sentenceAfter(instructions, start));
  });
  return {
    checks: [...checks, ...standing.filter((check) => !checks.some((own) => overrides(own, check)))],
    restated: standing.filter((check) => checks.some((own) => isSameCheck(own, check))),
  };
}

/** Limits on different things hold together. Two languages or two letter cases cannot. */
function overrides(own: Check, standing: Check): boolean {
  const limitsNothing = [own, standing].every(
    ({ options }) => !Object.values(options).some((value) => typeof value === "number"),
  );
  return isSameSubject(own, standing) || (own.verifier === standing.verifier && limitsNothing);
}

export function isSameCheck(a: Check, b: Check): boolean {
  return a.verifier === b.verifier && differingOptions(a, b).length === 0;
}

/** Whether two checks measure the same thing, whatever limits they set on it. */
export function isSameSubject(a: Check, b: Check): boolean {
  const subjects = differingOptions(a, b).filter(
    (name) => typeof a.options[name] !== "number" && name in a.options && name in b.options,
  );
  return a.verifier === b.verifier && subjects.length === 0;
}

export function differingOptions({ options: a }: Check, { options: b }: Check): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => JSON.stringify(a[name]) !== JSON.stringify(b[name]));
}
