import { atPlace } from "../parse/at-place";
import type { Registry } from "../verifiers/verifier";
import { caseFiller, type FilledCase } from "./case-filler";
import { identifyCases } from "./identify-cases";
import { requireQuoted } from "./require-quoted";
import type { Suite } from "./suite";

export type ExpandedCase = FilledCase & { id: string };

/** The cases as they run: templates filled, and the suite's system prompt and checks merged in. */
export function expandSuite(suite: Omit<Suite, "name">, verifiers: Registry): ExpandedCase[] {
  const fill = caseFiller(suite, verifiers);
  const cases = identifyCases(suite.cases).map((entry) => ({
    ...atPlace(`Case "${entry.id}"`, () => fill(entry)),
    id: entry.id,
  }));
  requireQuoted(suite, cases);
  return cases;
}
