import { plainName } from "../case/template";
import { valueText } from "../case/variables";
import { InputError } from "../input-error";
import { excerpt } from "../text/format";
import type { IdentifiedCase, SuiteCase } from "./suite";

/** FNV-1a. Ids that it made are in people's histories, so it must never change. */
function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return (value >>> 0).toString(16).padStart(8, "0");
}

/**
 * An id from what the case asks. Its position, its output, its checks and the suite's settings play no
 * part, so that it still pairs with itself after any of those has changed.
 */
export function contentId({ task, variables, context, messages }: SuiteCase): string {
  const named = Object.entries(variables ?? {})
    .map(([name, value]) => [plainName(name), valueText(value)] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  // Beside a task of its own, a column such as "notes" is no part of what is asked.
  const used = !task || task.includes("{{") ? named : [];
  const opening = (task ?? used.map(([, value]) => value.slice(0, 60)).join(" ")).slice(0, 60);
  const words = [...plainName(opening).split("_").slice(0, 4).join("-")].slice(0, 30).join("");
  return `${words.replace(/-$/, "") || "case"}-${hash(JSON.stringify([task ?? null, used, context ?? null, ...(messages ?? [])]))}`;
}

/** Leaves out what says nothing, so that equal content has one form. */
export function withoutBlanks<T extends object>(fields: T): T {
  const isBlank = ([key, value]: [string, unknown]): boolean =>
    value === null ||
    value === undefined ||
    (["checks", "questions", "tags", "variables", "variants", "waive", "tools", "targets"].includes(key) &&
      Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(fields).filter((field) => !isBlank(field))) as T;
}

/** Gives every case a unique id as text. `placeOf` names a case, by its index, in an `InputError`. */
export function identifyCases(
  cases: readonly SuiteCase[],
  placeOf: (index: number) => string = (index) => `Case ${index + 1}`,
): IdentifiedCase[] {
  const given = cases.map(({ id }) => `${id ?? ""}`.trim());
  const taken = new Map<string, number>();
  given.forEach((id, index) => {
    if (id === "") return;
    const first = taken.get(id);
    if (first !== undefined) {
      throw new InputError(
        `${placeOf(index)}: The id "${excerpt(id, 60)}" is taken by an earlier case (${placeOf(first)}). Give each case its own, or none.`,
      );
    }
    if (/[\p{Cc}\p{Cs}]/u.test(id))
      throw new InputError(`${placeOf(index)}: The id must be one line of plain text.`);
    taken.set(id, index);
  });
  const repeats = new Map<string, number>();
  const freeId = (base: string, index: number): string => {
    let [id, count] = [base, repeats.get(base) ?? 1];
    while (taken.has(id)) id = `${base}-${++count}`;
    if (count > 1) repeats.set(base, count);
    taken.set(id, index);
    return id;
  };
  return cases.map(({ id: _, ...fields }, index) => ({
    id: given[index] || freeId(contentId(fields), index),
    ...withoutBlanks(fields),
  }));
}
