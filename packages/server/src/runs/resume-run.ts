import { type BudgetStatus, budgetSchema, formatBudget } from "@crosscheck/core/ledger/budget";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { plural } from "@crosscheck/core/text/format";
import { z } from "zod";
import { type BudgetKey, budgetNames, findBudget, readBudget, setBudget } from "../ledger/budgets";
import { checkSpending } from "../ledger/check-spending";
import { stoppedThisMonth } from "../ledger/project-budgets";
import { type Actor, requireRole } from "../platform/actor";
import { pruned } from "../platform/pruned";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { findProject } from "../team/projects";
import type { StoredEvent } from "./event-rows";
import { findRun, getRun, type StoredRun } from "./get-run";
import { cutShort, resumeRuns } from "./resume-runs";

/** Each step is a transaction with its own entry in the log, so that runs go on between them. */
const stepSize = 200;

/** Resumes the runs that a project's budget stopped. Those that still do not fit stop again, at no cost. */
export async function resumeStopped(services: Services, actor: Actor, id: string): Promise<{ runs: number }> {
  requireRole(actor, "member", "resume runs");
  const { prisma } = services.database;
  const project = await findProject(prisma, id);
  const where = { ...stoppedThisMonth(), projectId: project.id };
  const ids = (await prisma.run.findMany({ where, select: { id: true }, orderBy: { id: "asc" } })).map(
    (run) => run.id,
  );
  let runs = 0;
  for (let from = 0; from < ids.length; from += stepSize) {
    const resumed = await prisma.$transaction(async (tx) => {
      const queued = await resumeRuns(services, tx, ids.slice(from, from + stepSize), ids.length);
      if (queued.length > 0)
        await logAction(
          tx,
          actor,
          "Resumed stopped runs",
          `${project.name}: ${plural(queued.length, "run")}`,
        );
      return queued;
    });
    runs += resumed.length;
    services.notices.publish({ type: "queued" });
  }
  return { runs };
}

export const resumeSchema = z.object({
  budget: budgetSchema
    .nullish()
    .describe("Replaces the run's own budget, which counts all its attempts. Null lifts it."),
});

export async function resumeRun(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof resumeSchema>,
): Promise<StoredRun> {
  requireRole(actor, "member", "resume runs");
  const { budget } = parseInput(resumeSchema, input);
  const { prisma } = services.database;
  const { spec, project, attempt, prunedAt } = await findRun(services, id);
  if (prunedAt) throw pruned("it cannot be resumed");
  const inForce = budget === undefined ? await findBudget(prisma, id, spec.spending?.budget) : budget;
  await checkSpending(services, { ...spec, spending: { budget: inForce } }, project.id);
  await prisma.$transaction(async (tx) => {
    if ((await resumeRuns(services, tx, [id])).length === 0)
      throw new Refusal(
        409,
        "Only a run that is inconclusive, cancelled or stopped by a fault can be resumed. An unchecked one needs a check, not another try.",
      );
    if (budget !== undefined) await setBudget(tx, { scope: "run", id }, budget);
    const change =
      budget === undefined ? "" : `, with ${budget ? `a budget of ${formatBudget(budget)}` : "no budget"}`;
    await logAction(tx, actor, "Resumed a run", `After attempt ${attempt}${change}`, id);
  });
  services.notices.publish({ type: "queued" });
  services.notices.publish({ type: "changed", runId: id });
  return getRun(services, id, actor);
}

export interface RunSpending {
  /** Whether the latest attempt was stopped before its end, and can go on from there. */
  cutShort: boolean;
  /** Whose budget stopped it, if one did. */
  stoppedBy: BudgetKey["scope"] | null;
  budget: BudgetStatus | null;
}

export async function getRunSpending(services: Services, id: string): Promise<RunSpending> {
  const { prisma } = services.database;
  const { spec } = await findRun(services, id);
  const stopped = await prisma.$queryRaw<
    { fault: string | null }[]
  >`SELECT (SELECT data FROM event f WHERE (f."runId", f.attempt, f.type) = (r.id, r.attempt, 'faulted') LIMIT 1) AS fault
    FROM run r WHERE r.id = ${id}::uuid AND r."prunedAt" IS NULL AND ${cutShort}`;
  const event: (StoredEvent & { type: "faulted" }) | null = JSON.parse(stopped[0]?.fault ?? "null");
  const scopes = ["run", "batch", "project"] as const;
  return {
    cutShort: stopped.length > 0,
    stoppedBy: scopes.find((scope) => event?.fault.message.startsWith(budgetNames[scope])) ?? null,
    budget: await readBudget(prisma, { scope: "run", id }, spec.spending?.budget),
  };
}
