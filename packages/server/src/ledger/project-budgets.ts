import { budgetSchema, budgetStatus, formatBudget } from "@crosscheck/core/ledger/budget";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Prisma, Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { findProject, listProjects } from "../team/projects";
import { budgetNames, limitOf, readUse, setBudget } from "./budgets";
import type { ProjectBudget } from "./cost-report-schema";

/** The runs that wait for room in their project's budget. */
export function stoppedThisMonth(): Prisma.RunWhereInput {
  return {
    createdAt: { gte: new Date(`${new Date().toISOString().slice(0, 7)}-01`) },
    purpose: "work",
    verdict: "inconclusive",
    cause: "budget",
    reason: { startsWith: budgetNames.project },
    prunedAt: null,
  };
}

/** The projects that have a budget, the most spent first. */
export async function listProjectBudgets(db: Transaction, projectId?: string): Promise<ProjectBudget[]> {
  const projects = (await listProjects(db)).filter(({ id }) => !projectId || id === projectId);
  const rows = await db.budget.findMany({ where: { id: { in: projects.map(({ id }) => id) } } });
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const useOf = await readUse(db, ids);
  const stopped = await db.run.groupBy({
    by: ["projectId"],
    where: { ...stoppedThisMonth(), projectId: { in: ids } },
    _count: true,
  });
  return projects
    .flatMap((project) => {
      const [limit] = rows.filter(({ id }) => id === project.id).map(limitOf);
      const { used, held } = useOf(project.id);
      const stoppedRuns = stopped.find((group) => group.projectId === project.id)?._count ?? 0;
      return limit ? { project, stoppedRuns, ...budgetStatus(limit, used, held) } : [];
    })
    .sort((a, b) => b.share - a.share);
}

const changeSchema = z.object({ budget: budgetSchema.nullable() });

export async function setProjectBudget(
  { database }: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof changeSchema>,
): Promise<void> {
  requireRole(actor, "admin", "set a project's budget");
  const { budget } = parseInput(changeSchema, input);
  const project = await findProject(database.prisma, id);
  await database.prisma.$transaction(async (tx) => {
    await setBudget(tx, { scope: "project", id: project.id }, budget);
    await logAction(
      tx,
      actor,
      "Set a budget",
      `${project.name}: ${budget ? `${formatBudget(budget)} a month` : "none"}`,
    );
  });
}
