import { InputError } from "../input-error";
import { commandId } from "../verifiers/command/command-id";
import type { Verifier } from "../verifiers/verifier";
import type { Rubric } from "./rubric";

/** A cap on a misspelt verifier would never apply, and nobody would know. */
export function requireKnownCaps(rubric: Rubric, verifiers: readonly Pick<Verifier, "id">[]): Rubric {
  const known = [...verifiers.map(({ id }) => id), commandId];
  const stray = rubric.criteria.find(({ cap }) => cap && !known.includes(cap.verifier));
  if (!stray) return rubric;
  throw new InputError(
    `The cap of ${stray.id} in the rubric ${rubric.id} names no verifier: "${stray.cap?.verifier}". Use one of: ${known.join(", ")}.`,
  );
}
