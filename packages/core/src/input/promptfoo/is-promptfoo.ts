import { fieldsOf, listOf } from "../../parse/loose-json";

/** `{"prompts": [...]}` and `{"tests": [...]}` alone are lists of cases, so it takes two of promptfoo's keys. */
export function isPromptfoo(value: unknown): boolean {
  const fields = fieldsOf(value);
  if ("cases" in fields || "task" in fields) return false;
  const own = ["prompts", "providers", "targets", "tests", "defaultTest", "scenarios", "redteam"];
  return (
    own.filter((key) => key in fields).length > 1 ||
    listOf(fields.tests).some((test) => "assert" in test && !("task" in test))
  );
}
