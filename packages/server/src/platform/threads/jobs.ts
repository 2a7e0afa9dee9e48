import { replan } from "@crosscheck/core/batches/replan";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { previewCase, previewPlan } from "@crosscheck/core/preview/preview-plan";
import { makeRunSpec } from "@crosscheck/core/run/run-spec";
import { type DraftToVerify, verifyDraft } from "@crosscheck/core/run/verify-draft";
import { caseOfRun } from "@crosscheck/core/suites/case-of-run";
import type { Verification } from "@crosscheck/core/verifiers/run-checks";
import type { Registry } from "@crosscheck/core/verifiers/verifier";

/** The work that can be done in another thread. Each takes plain data and then the registry, and gives plain data. */
export const readingJobs = { makePlan, makeRunSpec, replan, caseOfRun, previewPlan, previewCase } as const;

export type ReadingJobs = typeof readingJobs;

/** All that a thread offers. `report` sends its caller how far a job has come. */
export function threadJobs(
  verifiers: Registry,
  report: (soFar: Verification) => void,
): Record<string, (...input: never[]) => unknown> {
  const reading = Object.entries(readingJobs).map(([name, job]) => [
    name,
    (...input: unknown[]) => Reflect.apply(job, undefined, [...input, verifiers]),
  ]);
  return {
    ...Object.fromEntries(reading),
    verifyDraft: (work: DraftToVerify) => verifyDraft(work, verifiers, report),
  };
}
