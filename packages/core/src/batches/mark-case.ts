/** How one producer did on one case in one batch. */
export interface CaseOutcome {
  passed: number;
  failed: number;
  suiteVersion: number | null;
  /** The judges and the rubric of this case. Verdicts under others are another matter. */
  judging: string;
}

export type CaseMark = "regressed" | "flaky";

/**
 * Flaky: its repeats disagreed, or it changed its verdict twice with no change to the suite. Regressed: it
 * is not flaky, has passed before, and fails now. `outcomes` come oldest first.
 */
export function markCase(outcomes: readonly CaseOutcome[]): CaseMark | null {
  const decided = outcomes.filter(({ passed, failed }) => passed + failed > 0);
  const latest = decided.at(-1);
  if (!latest) return null;
  const alike = decided.filter(({ judging }) => judging === latest.judging);
  // An edit to the suite may be the very thing that cured or broke the case.
  const current = alike.filter(({ suiteVersion }) => suiteVersion === latest.suiteVersion);
  const passes = current.map(({ passed }) => passed > 0);
  const flips = passes.filter((pass, index) => index > 0 && pass !== passes[index - 1]).length;
  if (flips >= 2 || current.some(({ passed, failed }) => passed > 0 && failed > 0)) return "flaky";
  return latest.passed === 0 && alike.some(({ passed }) => passed > 0) ? "regressed" : null;
}
