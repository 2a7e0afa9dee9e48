import { replan } from "@crosscheck/core/batches/replan";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { previewCase } from "@crosscheck/core/preview/preview-case";
import { previewPlan } from "@crosscheck/core/preview/preview-plan";
import { makeRunSpec } from "@crosscheck/core/run/run-spec";
import { type DraftToVerify, verifyDraft } from "@crosscheck/core/run/verify-draft";
import { caseOfRun } from "@crosscheck/core/suites/case-of-run";
import type { Verification } from "@crosscheck/core/verifiers/run-checks";

/** The work that can be done in another thread. Each takes and gives plain data, and needs no service. */
export const readingJobs = { makePlan, makeRunSpec, replan, caseOfRun, previewPlan, previewCase } as const;

export type ReadingJobs = typeof readingJobs;

/** All that a thread offers. `report` sends its caller how far a job has come. */
export function threadJobs(
  report: (soFar: Verification) => void,
): ReadingJobs & { verifyDraft(work: DraftToVerify): Promise<Verification> } {
  return { ...readingJobs, verifyDraft: (work) => verifyDraft(work, undefined, report) };
}
