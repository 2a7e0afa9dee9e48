import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { type Actor, hasRole, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { findRun } from "../runs/get-run";
import { findMember, lockTeam } from "../team/members";
import { findItem, itemOfAttempt, lockItem } from "./find-item";
import { notify } from "./inbox";
import { filterSql, queueFilterSchema } from "./queue-filter";

/** A claim lapses this long after its holder last had the item on screen. */
const takenSeconds = 120;

/** Claims, in one statement, the oldest open item that nobody has taken and that is not someone else's. */
export async function takeNext(
  { database, notices }: Services,
  actor: Actor,
  input: z.input<typeof queueFilterSchema>,
): Promise<{ id: string | null }> {
  requireRole(actor, "member", "take reviews");
  const [taken] = await database.prisma.$queryRaw<{ id: string }[]>`
    UPDATE review_item SET "claimerId" = ${actor.id}, "claimedUntil" = now() + make_interval(secs => ${takenSeconds}::int)
    WHERE id = (
      SELECT i.id FROM review_item i
      WHERE i.outcome IS NULL AND (i."claimedUntil" IS NULL OR i."claimedUntil" < now())
        AND (i."assigneeId" IS NULL OR i."assigneeId" = ${actor.id}) AND ${filterSql(parseInput(queueFilterSchema, input), actor)}
      ORDER BY i."assigneeId" IS NULL, i."likeKey" IS NOT NULL, i.id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    ) RETURNING id::text`;
  if (taken) notices.publish({ type: "review", itemId: taken.id });
  return { id: taken?.id ?? null };
}

/** Prolongs the actor's own claim. One that has gone to someone else is left alone. */
export async function keepTaken({ database }: Services, actor: Actor, id: string): Promise<void> {
  requireRole(actor, "member", "take reviews");
  await findItem(database.prisma, id);
  await database.prisma.$executeRaw`
    UPDATE review_item SET "claimedUntil" = now() + make_interval(secs => ${takenSeconds}::int) WHERE id = ${id}::uuid AND "claimerId" = ${actor.id}`;
}

const assignmentSchema = z.object({ assigneeId: z.string().max(100).nullable() });

export async function assign(
  { database, notices }: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof assignmentSchema>,
): Promise<void> {
  requireRole(actor, "member", "assign reviews");
  const { assigneeId } = parseInput(assignmentSchema, input);
  await database.prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    const assignee = assigneeId === null ? null : await findMember(tx, assigneeId);
    if (assignee && !hasRole(assignee, "member"))
      throw new InputError(`${assignee.name} is a viewer and cannot decide. Pick a member or an admin.`);
    if ((await lockItem(tx, id)).assigneeId === assigneeId) return;
    await tx.reviewItem.update({ where: { id }, data: { assigneeId } });
    await tx.review.create({
      data: { itemId: id, authorId: actor.id, action: "assigned", note: assignee?.name ?? "" },
    });
    await tx.notification.deleteMany({ where: { itemId: id, kind: "assigned" } });
    if (assignee) await notify(tx, actor, id, "", new Map([[assignee.id, "assigned"]]));
  });
  notices.publish({ type: "review", itemId: id });
}

const attemptSchema = z.object({ attempt: z.int().min(1).max(1_000_000) });

/** The item for an attempt whose page the actor is on. They have seen its verdict, so it is blind no more. */
export async function openForReview(
  services: Services,
  actor: Actor,
  runId: string,
  input: z.input<typeof attemptSchema>,
): Promise<{ id: string }> {
  requireRole(actor, "member", "review runs");
  const { attempt } = parseInput(attemptSchema, input);
  await findRun(services, runId);
  const id = await services.database.prisma.$transaction(async (tx) => {
    const itemId = await itemOfAttempt(tx, { runId, attempt });
    if ((await lockItem(tx, itemId)).blind)
      await tx.reviewItem.update({ where: { id: itemId }, data: { blind: false } });
    return itemId;
  });
  services.notices.publish({ type: "review", itemId: id });
  return { id };
}
