import { replan } from "@crosscheck/core/batches/replan";
import { type CheckedExchange, checkExchange, checkRepair } from "@crosscheck/core/live/check-exchange";
import type { Exchange } from "@crosscheck/core/live/exchange";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { previewCase, previewPlan } from "@crosscheck/core/preview/preview-plan";
import { makeRunSpec } from "@crosscheck/core/run/run-spec";
import { type DraftToVerify, verifyDraft } from "@crosscheck/core/run/verify-draft";
import { caseOfRun } from "@crosscheck/core/suites/case-of-run";
import type { Verification } from "@crosscheck/core/verifiers/run-checks";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { masked } from "@crosscheck/providers/secrets/mask-case";

/** The work that can be done in another thread. Each takes plain data and then the registry, and gives plain data. */
export const readingJobs = { makePlan, makeRunSpec, replan, caseOfRun, previewPlan, previewCase } as const;

export type ReadingJobs = typeof readingJobs;

/** Likewise, for live traffic. Its text is masked before anything is made from it. */
export const liveJobs = {
  async checkExchange(exchange: Exchange, verifiers: Registry): Promise<CheckedExchange> {
    const { messages, answer, json } = exchange;
    return checkExchange({ ...exchange, ...(await masked({ messages, answer, json })) }, verifiers);
  },
  checkRepair: async (
    ...[checked, reply, verifiers]: Parameters<typeof checkRepair>
  ): Promise<CheckedExchange> =>
    checkRepair(checked, { ...reply, answer: await masked(reply.answer) }, verifiers),
} as const;

/** What a job is given before the registry. */
export type InputOf<Job> = Job extends (...input: [...infer Input, Registry]) => unknown ? Input : never;

/** All that a thread offers. `report` sends its caller how far a job has come. */
export function threadJobs(
  verifiers: Registry,
  report: (soFar: Verification) => void,
): Record<string, (...input: never[]) => unknown> {
  const reading = Object.entries({ ...readingJobs, ...liveJobs }).map(([name, job]) => [
    name,
    (...input: unknown[]) => Reflect.apply(job, undefined, [...input, verifiers]),
  ]);
  return {
    ...Object.fromEntries(reading),
    verifyDraft: (work: DraftToVerify) => verifyDraft(work, verifiers, report),
  };
}
