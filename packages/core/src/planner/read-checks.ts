import { isDirect } from "../case/check-modifiers";
import type { Check, Passage } from "../case/plan";
import { limits } from "../limits";
import type { Registry, Verifier } from "../verifiers/verifier";
import type { TaskText } from "../wording/task-text";
import { alwaysApplies } from "./always-applies";
import { fileOf, namedFiles } from "./assign-files";
import { systemMemo } from "./system-memo";

export interface ReadChecks {
  checks: Check[];
  /** Those that only say one of `checks` again. */
  restated: Check[];
}

const standingChecks = systemMemo<Check[]>();

export function checkOf(
  verifier: Verifier,
  options: unknown,
  origin: Check["origin"],
  source: Passage | null,
): Check {
  const asked = verifier.describe(options);
  const path = verifier.path && { path: verifier.path(options) };
  return { verifier: verifier.id, options: options as Check["options"], asked, origin, source, ...path };
}

/**
 * What the rules read. A system prompt speaks of many tasks, so what it asks only under a condition or of some tasks, or what
 * the task asks otherwise, is not read.
 */
export function readChecks(task: TaskText, system: TaskText | null, verifiers: Registry): ReadChecks {
  const { checks, restated } = readIn(task, {}, verifiers);
  if (!system) return { checks, restated };

  const standing = standingChecks(verifiers, [system], () =>
    readIn(system, { system: true }, verifiers).checks.filter(({ source }) =>
      alwaysApplies(system.instructions, source?.range[0] ?? 0),
    ),
  );
  return {
    checks: [...checks, ...standing.filter((check) => !checks.some((own) => overrides(own, check)))],
    restated: [...restated, ...standing.filter((check) => checks.some((own) => isSameCheck(own, check)))],
  };
}

/** "3 tips to a.md and 3 tips to b.md" are two demands, and "3 tips, just 3 tips" is one. */
function readIn(text: TaskText, where: Pick<Passage, "system">, verifiers: Registry): ReadChecks {
  const mentions = verifiers.flatMap((verifier) =>
    (verifier.read?.(text) ?? []).map(({ options, range: first, repeats = [] }) =>
      [first, ...repeats].map((range) =>
        checkOf(verifier, options, "task", { text: text.text.slice(...range), range, ...where }),
      ),
    ),
  );
  const files = namedFiles(mentions.flatMap((same) => same.slice(0, 1)).slice(0, limits.checks));
  const read: ReadChecks = { checks: [], restated: [] };
  for (const same of mentions) {
    const places = same.map((check) => fileOf(text.text, files, check) ?? files[0]?.path);
    for (const [index, check] of same.entries())
      read[places.indexOf(places[index]) === index ? "checks" : "restated"].push(check);
  }
  return read;
}

/** Limits on different things hold together. Two languages or two letter cases cannot. */
function overrides(own: Check, standing: Check): boolean {
  const limitsNothing = [own, standing].every(
    ({ options }) => !Object.values(options).some((value) => typeof value === "number"),
  );
  return isSameSubject(own, standing) || (own.verifier === standing.verifier && limitsNothing);
}

export function isSameCheck(a: Check, b: Check): boolean {
  return a.verifier === b.verifier && isDirect(a) && isDirect(b) && differingOptions(a, b).length === 0;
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
