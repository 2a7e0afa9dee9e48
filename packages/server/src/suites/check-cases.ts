import { atPlace } from "@crosscheck/core/parse/at-place";
import { caseChecker } from "@crosscheck/core/suites/case-checker";
import type { IdentifiedCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import type { Services } from "../platform/services";
import { pace } from "../platform/threads/pace";
import { requireRubric } from "../rubrics/rubric-store";

/** Every saved version can run. Other requests get their turn while a large one is checked. */
export async function checkCases(
  settings: SuiteSettings,
  cases: IdentifiedCase[],
  verifiers: Registry,
): Promise<void> {
  const check = caseChecker(settings, verifiers);
  const yieldToEventLoop = pace();
  for (const entry of cases) {
    atPlace(`Case "${entry.id}"`, () => check(entry));
    await yieldToEventLoop();
  }
}

export async function checkRubric(services: Services, { rubric }: SuiteSettings): Promise<void> {
  if (typeof rubric === "string") await requireRubric(services, rubric);
}
