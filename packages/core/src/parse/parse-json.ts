import { InputError } from "../input-error";
import { limits } from "../limits";

/** Parses outside JSON, or throws an `InputError` that starts with `subject` and says what is wrong. */
export function parseJson(text: string, subject: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${subject} is not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}.`);
  }
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > limits.nesting)
      throw new InputError(`${subject} is nested deeper than the limit of ${limits.nesting} levels.`);
    const inner: unknown[] = [];
    for (const entry of level) {
      if (typeof entry === "object" && entry !== null)
        for (const member of Object.values(entry)) inner.push(member);
    }
    level = inner;
  }
  return value;
}
