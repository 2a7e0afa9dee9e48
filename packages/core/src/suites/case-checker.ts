import { findQuote } from "../planner/find-quote";
import { makePlan } from "../planner/make-plan";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { caseFiller } from "./case-filler";
import type { SuiteCase, SuiteSettings } from "./suite";

/**
 * Gives the function that throws an `InputError` for a case that could not run under these settings.
 * Only given checks can be wrong, so tasks are not read, and equal checks are tried once.
 */
export function caseChecker(settings: SuiteSettings): (entry: SuiteCase) => void {
  const fill = caseFiller(settings, builtInVerifiers);
  const valid = new Set<string>();
  const tryChecks = (checks: SuiteSettings["checks"]): void => {
    if (!checks?.length) return;
    const key = JSON.stringify(checks);
    if (valid.has(key)) return;
    makePlan({ task: "", checks: checks.map(({ demand: _, ...check }) => check) });
    if (valid.size < 1000) valid.add(key);
  };
  tryChecks(settings.checks?.filter((check) => !JSON.stringify(check).includes("{{")));
  return (entry) => {
    const filled = fill(entry);
    tryChecks(filled.checks);
    for (const quote of filled.waive ?? []) findQuote(filled, quote, "The waived demand");
    for (const { verifier, demand } of filled.checks ?? [])
      if (demand !== undefined) findQuote(filled, demand, `The ${verifier} check's demand`);
  };
}
