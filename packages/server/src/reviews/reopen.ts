import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { decisionIdSchema } from "../runs/review/review";
import { logAction } from "../team/audit-log";
import { lockTeam } from "../team/lock-team";
import { requireStanding } from "./decision-rules";
import { keepDrafts, lockItem } from "./find-item";

const reopenSchema = z.object({ decision: decisionIdSchema });

/** Puts the item back in the queue. An attempt that its decision started goes on. */
export async function reopen(
  { database, notices }: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof reopenSchema>,
): Promise<void> {
  requireRole(actor, "member", "reopen reviews");
  const { decision } = parseInput(reopenSchema, input);
  await database.prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    const item = await lockItem(tx, id);
    const { runId, attempt } = item;
    const { outcome } = await requireStanding(tx, item, decision);
    await tx.review.create({ data: { itemId: id, authorId: actor.id, action: "reopened" } });
    await tx.reviewItem.update({ where: { id }, data: { outcome: null, wrong: null, decidedAt: null } });
    await tx.reviewItem.updateMany({
      where: { id, assignee: { OR: [{ removedAt: { not: null } }, { role: "viewer" }] } },
      data: { assigneeId: null },
    });
    await keepDrafts(tx, runId);
    await tx.run.updateMany({ where: { id: runId, attempt }, data: { outcome: null } });
    await logAction(tx, actor, "Reopened a review", `Attempt ${attempt} had been called ${outcome}`, runId);
  });
  notices.publish({ type: "review", itemId: id });
}
