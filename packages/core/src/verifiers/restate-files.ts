import type { Check } from "../case/plan";
import type { Registry } from "./verifier";

/** Words each check for a file again, since a count or a length among `checks` changes its minimum. */
export function restateFiles(checks: Check[], verifiers: Registry): Check[] {
  return checks.map((check) => {
    const verifier = verifiers.find(({ id }) => id === check.verifier);
    return verifier?.path && !check.not
      ? { ...check, asked: verifier.describe(check.options, { checks, verifiers }) }
      : check;
  });
}
