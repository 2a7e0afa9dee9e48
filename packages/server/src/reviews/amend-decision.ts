import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { findRun } from "../runs/get-run";
import { decisionIdSchema, noteSchema, wrongSchema } from "../runs/review/review";
import { logAction } from "../team/audit-log";
import { lockTeam } from "../team/members";
import { requireBlamable, requireStanding } from "./decision-rules";
import { findItem, keepDrafts, lockItem } from "./find-item";

const explanationSchema = z.object({
  decision: decisionIdSchema,
  note: noteSchema.min(1, "The note is empty. Say why the verdict was wrong."),
  wrong: wrongSchema,
});

/** Adds the reason to a decision that overturned a verdict, which a blind reviewer can give only afterwards. */
export async function explain(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof explanationSchema>,
): Promise<void> {
  requireRole(actor, "member", "decide reviews");
  const { decision, note, wrong } = parseInput(explanationSchema, input);
  const { prisma } = services.database;
  const attempt = await findItem(prisma, id);
  await requireBlamable(prisma, (await findRun(services, attempt.runId)).spec, attempt, wrong);
  await prisma.$transaction(async (tx) => {
    const item = await lockItem(tx, id);
    if (!(await requireStanding(tx, item, decision)).overturns)
      throw new Refusal(409, "No decision overturns this verdict, so there is nothing to explain.");
    if (item.wrong)
      throw new Refusal(409, "This decision has its reason already. Add a comment, or reopen it.");
    await tx.review.create({ data: { itemId: id, authorId: actor.id, action: "explained", note, wrong } });
    await tx.reviewItem.update({ where: { id }, data: { wrong } });
  });
  services.notices.publish({ type: "review", itemId: id });
}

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
