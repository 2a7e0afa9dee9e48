import { type Expected, expectedOfText } from "./expected";
import { caseFieldNamed } from "./field-names";
import { plainName } from "./template";
import { type Variables, valueText } from "./variables";

interface Referenced {
  expected?: Expected | null;
  variables?: Variables | null;
}

/** The variables that hold the expected answer under one of its names, as an imported column does. */
function copiesOf({ expected, variables }: Referenced): string[] {
  if (expected === undefined || expected === null) return [];
  return Object.entries(variables ?? {}).flatMap(([name, value]) =>
    (caseFieldNamed(name) === "expected" || plainName(name) === "answer") &&
    valueText(expectedOfText(valueText(value))) === valueText(expected)
      ? plainName(name)
      : [],
  );
}

/** The names that no producer may be sent. An "answer" may be one to check, which then happens to be right. */
export function hiddenVariables(entry: Referenced): string[] {
  return copiesOf(entry).filter((name) => name !== "answer");
}

/** An edited case, in which what copied the old expected answer copies the new one. */
export function followExpected<Entry extends Referenced>(old: Referenced, entry: Entry): Entry {
  const { expected, variables } = entry;
  if (!variables || expected === undefined || expected === null) return entry;
  if (valueText(expected) === valueText(old.expected)) return entry;
  const untouched = copiesOf({ expected: old.expected, variables });
  const stale = copiesOf(old).filter((name) => untouched.includes(name));
  const followed = Object.entries(variables).map(([name, value]) => [
    name,
    stale.includes(plainName(name)) ? expected : value,
  ]);
  return { ...entry, variables: Object.fromEntries(followed) };
}
