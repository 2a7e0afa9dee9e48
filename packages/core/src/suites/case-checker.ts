import { findQuote } from "../planner/find-quote";
import { makePlan } from "../planner/make-plan";
import { requireTransform } from "../verifiers/check-subject";
import { questionCheck } from "../verifiers/question/question";
import type { Registry } from "../verifiers/verifier";
import { caseFiller } from "./case-filler";
import { underVariants } from "./expand-suite";
import type { SuiteCase, SuiteSettings } from "./suite";

/**
 * Gives the function that throws an `InputError` for a case that could not run under these settings.
 * Only given checks can be wrong, so tasks are not read, and equal checks are tried once.
 */
export function caseChecker(settings: SuiteSettings, verifiers: Registry): (entry: SuiteCase) => void {
  const fill = caseFiller(settings, verifiers);
  const { readDemands, useRubric } = settings;
  const valid = new Set<string>();
  const tryChecks = (checks: SuiteSettings["checks"]): void => {
    if (!checks?.length) return;
    const key = JSON.stringify(checks);
    if (valid.has(key)) return;
    makePlan(
      { task: "", readDemands, useRubric, checks: checks.map(({ demand: _, ...check }) => check) },
      verifiers,
    );
    if (valid.size < 1000) valid.add(key);
  };
  requireTransform(settings.transform, verifiers);
  tryChecks(settings.checks?.filter((check) => !JSON.stringify(check).includes("{{")));
  return (entry) => {
    requireTransform(entry.transform, verifiers);
    for (const filled of underVariants(entry, settings.variants, fill)) {
      tryChecks(filled.checks);
      tryChecks(filled.questions?.map(questionCheck).filter(({ tell }) => tell));
      for (const quote of filled.waive ?? []) findQuote(filled, quote, "The waived demand");
      for (const { verifier, demand } of filled.checks ?? [])
        if (demand !== undefined) findQuote(filled, demand, `The ${verifier} check's demand`);
    }
  };
}
