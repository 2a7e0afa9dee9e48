import { strictCaseSchema } from "@crosscheck/core/case/case";
import { alreadyBooked, spendingSchema } from "@crosscheck/core/ledger/spending";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { checkModels } from "@crosscheck/core/run/open-models";
import { presentRun } from "@crosscheck/core/run/present-run";
import { asIsSchema, settingsSchema } from "@crosscheck/core/run/run-spec";
import { foldEvents } from "@crosscheck/core/run/run-state";
import { fillGiven } from "@crosscheck/core/suites/case-filler";
import { maskCase } from "@crosscheck/providers/secrets/mask-case";
import { z } from "zod";
import { checkSpending } from "../ledger/check-spending";
import { type Actor, requireRole } from "../platform/actor";
import { findRepeat, type Idempotency, idempotencyOf } from "../platform/idempotency";
import { modelIdSchema } from "../platform/model-id-schema";
import { pruned } from "../platform/pruned";
import type { Services } from "../platform/services";
import { judgingSchema, plannerSchema, resolveJudging } from "../rubrics/resolve-judging";
import { findProject } from "../team/projects";
import { findRun, getRun, type RunRecord, type StoredRun } from "./get-run";
import { queueRuns, runRow } from "./queue-runs";

export const runRequestSchema = strictCaseSchema.extend({
  producer: modelIdSchema
    .nullish()
    .describe(
      "The model, or the service as `target/NAME`, that does the task. With `output`, the one that made it.",
    ),
  ...judgingSchema.shape,
  planner: plannerSchema,
  project: z.string().max(200).nullish().describe("A project's name or id. By default, the default project."),
  asIs: asIsSchema,
  ...settingsSchema.shape,
  ...spendingSchema.shape,
});

/** Queues a run. A repeat of a request with the same key gives the run that the first one made. */
export async function createRun(
  services: Services,
  actor: Actor,
  input: z.input<typeof runRequestSchema>,
  key: string | null = null,
): Promise<StoredRun> {
  requireRole(actor, "member", "start runs");
  const request = await maskCase(parseInput(runRequestSchema, input));
  const idempotency = idempotencyOf(key, request);
  const earlier = await findRepeat(services.database.prisma, "run", actor, idempotency);
  if (earlier) return getRun(services, earlier);

  const choices = {
    producer: request.producer ?? null,
    ...(await resolveJudging(services, request)),
    planner: request.planner ?? undefined,
    settings: settingsSchema.parse(request),
    spending: spendingSchema.parse(request),
    asIs: request.asIs || undefined,
  };
  const project = await findProject(services.database.prisma, request.project);
  const filled = fillGiven(request, services.verifiers);
  const spec = await services.threads.read([filled.task, filled.system], "makeRunSpec", filled, choices);
  return queueRun(services, actor, { spec, caseId: request.id?.toString() ?? null, project }, idempotency);
}

/** Queues a new run with the task, plan, models and settings of an earlier one. */
export async function runAgain(services: Services, actor: Actor, id: string): Promise<StoredRun> {
  requireRole(actor, "member", "start runs");
  const earlier = await findRun(services, id);
  if (earlier.prunedAt && earlier.spec.given)
    throw pruned("the output that it was given cannot be verified again");
  return queueRun(
    services,
    actor,
    { ...earlier, purpose: undefined, spec: alreadyBooked(earlier.spec) },
    null,
  );
}

export async function queueRun(
  services: Services,
  actor: Actor,
  { spec, caseId, project, purpose }: Pick<RunRecord, "spec" | "caseId" | "project"> & { purpose?: "trial" },
  idempotency: Idempotency | null,
): Promise<StoredRun> {
  await checkModels(spec, services.providers.open, new AbortController().signal);
  await checkSpending(services, spec, project.id);
  const row = runRow(actor, { spec, caseId, projectId: project.id, purpose, ...idempotency });
  const created = await services.database.prisma.$transaction((tx) => queueRuns(services, tx, [row]));
  // Only a request with the same key, sent at the same moment, can have got there first.
  const rival = !created && (await findRepeat(services.database.prisma, "run", actor, idempotency));
  if (rival) return getRun(services, rival);
  services.notices.publish({ type: "queued" });
  return {
    ...presentRun(row, spec, foldEvents([]), "queued"),
    calls: [],
    project,
    live: false,
    attempt: 1,
    outcome: null,
    attempts: [
      { number: 1, status: "queued", verdict: null, reason: null, cause: null, score: null, review: null },
    ],
    createdAt: row.createdAt.toISOString(),
    prunedAt: null,
  };
}
