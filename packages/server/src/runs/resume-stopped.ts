import { plural } from "@crosscheck/core/text/format";
import { stoppedThisMonth } from "../ledger/project-budgets";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { findProject } from "../team/projects";
import { resumeRuns } from "./resume-runs";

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
