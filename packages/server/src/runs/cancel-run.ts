import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { cancelRuns } from "./cancel-runs";
import { findRun, getRun, type StoredRun } from "./get-run";

export async function cancelRun(services: Services, actor: Actor, runId: string): Promise<StoredRun> {
  requireRole(actor, "member", "cancel runs");
  const { attempt } = await findRun(services, runId);
  await services.database.prisma.$transaction(async (tx) => {
    if ((await cancelRuns(services, tx, [runId])).length > 0)
      await logAction(tx, actor, "Cancelled a run", `Attempt ${attempt}`, runId);
    else if (await tx.run.count({ where: { id: runId, status: "finished" } }))
      throw new Refusal(409, "The run has finished already, so there is nothing to cancel.");
  });
  services.notices.publish({ type: "cancelled", runId });
  services.notices.publish({ type: "changed", runId });
  if (attempt > 1) services.notices.publish({ type: "entered" });
  return getRun(services, runId, actor);
}
