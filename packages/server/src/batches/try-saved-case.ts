import { InputError } from "@crosscheck/core/input-error";
import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { alreadyBooked } from "@crosscheck/core/ledger/spending";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { caseFiller } from "@crosscheck/core/suites/case-filler";
import { underVariants } from "@crosscheck/core/suites/expand-suite";
import { suiteCaseSchema } from "@crosscheck/core/suites/suite";
import { z } from "zod";
import type { Actor } from "../platform/actor";
import { pruned } from "../platform/pruned";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { resolveJudging } from "../rubrics/resolve-judging";
import { queueRun } from "../runs/create-run";
import { findRun, type RunRecord } from "../runs/get-run";
import { findSuite, suiteSummarySchema } from "../suites/find-suite";
import { type CaseRequest, type SavedCase, saveRunAsCase } from "../suites/save-run-as-case";
import { asGiven } from "./draft-runs";
import { loadDrafts } from "./load-drafts";

const trialSchema = z.object({
  runId: z
    .string()
    .nullable()
    .describe("The run to wait for. `failed` shows that the case catches the answer."),
  judge: z.string().nullable().describe("With none, a question stays unchecked."),
  problem: z.string().nullable().describe("Why no run could be started. The case is saved all the same."),
});

export const triedCaseSchema = z.object({
  suite: suiteSummarySchema,
  caseId: z.string(),
  added: z.boolean().describe("False when the suite had it already."),
  case: suiteCaseSchema.describe("An `elsewhere` check stands for each of the run's that needed code."),
  trial: trialSchema
    .nullable()
    .describe("The saved case, run on the rejected answer. Null where none was rejected."),
});

export type TriedCase = z.infer<typeof triedCaseSchema>;

/** Saves a run as a case, and runs that case on the answer that it was made to catch. */
export async function saveAndTryCase(
  services: Services,
  actor: Actor,
  runId: string,
  input: CaseRequest,
): Promise<TriedCase> {
  const saved = await saveRunAsCase(services, actor, runId, input);
  const { rejection, judge: _, ...shown } = saved;
  const run = await findRun(services, runId);
  return { ...shown, trial: rejection.isRejected ? await tryCase(services, actor, run, saved) : null };
}

/** As a trial, the run enters no list, review queue or figure of work. */
async function tryCase(
  services: Services,
  actor: Actor,
  run: RunRecord,
  { suite, case: entry, rejection: { attempt, draft }, judge }: SavedCase,
): Promise<TriedCase["trial"]> {
  try {
    if (run.prunedAt) throw pruned("the case cannot be tried on its answer");
    const [stored] =
      draft === null ? [] : await loadDrafts(services.database.prisma, [[run.id, attempt, draft]]);
    if (!stored) throw new InputError("The run has no answer to try the case on.");
    const { settings } = await findSuite(services, suite.id, suite.version);
    const { task, system } = stored.spec;
    const worded = underVariants(entry, settings.variants, caseFiller(settings, services.verifiers));
    const filled = worded.find((each) => each.task === task) ?? worded[0];
    const plan = await services.threads.read([task, system], "replan", stored.spec, filled, []);
    const panel = judge === run.spec.judge ? run.spec.panel : [];
    const judging = await resolveJudging(services, { judge, panel, rubric: settings.rubric });
    const spec: RunSpec = alreadyBooked({
      ...stored.spec,
      ...judging,
      rubric: judging.rubric ?? shippedRubrics[plan.type],
      planner: undefined,
      plan,
      expected: filled?.expected ?? undefined,
      variables: filled?.variables ?? undefined,
      given: asGiven(stored),
    });
    const { id } = await queueRun(
      services,
      actor,
      { spec, caseId: entry.id, project: run.project, purpose: "trial" },
      null,
    );
    return { runId: id, judge, problem: null };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof Refusal)) throw error;
    return { runId: null, judge, problem: error.message };
  }
}
