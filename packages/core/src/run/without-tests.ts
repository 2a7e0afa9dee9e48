import type { DraftState } from "./run-state";

/**
 * A draft as it would stand had the case no tests. Everything but the verdict goes by this: what the producer and
 * the judge are shown, whether to try again, and which draft is delivered. Even a bare "try again" would tell a
 * model which of two labels is right.
 */
export function withoutTests(draft: DraftState): DraftState {
  const { verification } = draft;
  if (!verification) return draft;
  return {
    ...draft,
    verification: { ...verification, findings: verification.findings.filter(({ test }) => !test) },
  };
}
