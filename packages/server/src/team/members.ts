import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { takeTurn } from "@crosscheck/db/take-turn";
import { z } from "zod";
import { type Actor, actorFields, requireRole, roleSchema } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "./audit-log";

/**
 * Changes to people, their passwords and their links take turns, and so do writes that rely on them. What a
 * transaction reads of the team after this is still so when it commits. Take it before any row's lock.
 */
export async function lockTeam(tx: Transaction): Promise<void> {
  await takeTurn(tx, "team");
}

export function listMembers({ database }: Services): Promise<Actor[]> {
  return database.prisma.user.findMany({
    where: { removedAt: null },
    select: actorFields,
    orderBy: { name: "asc" },
  });
}

export async function findMember(db: Transaction, id: string): Promise<Actor> {
  const member = await db.user.findFirst({
    where: { id: storable(id), removedAt: null },
    select: actorFields,
  });
  if (!member) throw new Refusal(404, "That person is not on the team.");
  return member;
}

const changeSchema = z.object({ role: roleSchema });

export async function changeRole(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof changeSchema>,
): Promise<void> {
  requireRole(actor, "admin", "change roles");
  const { role } = parseInput(changeSchema, input);
  await changeAccess(services, id, async (tx, member) => {
    if (role === member.role) return;
    await tx.user.update({ where: { id }, data: { role } });
    // The links that an admin made carry an admin's power.
    await tx.accessLink.deleteMany({ where: { createdById: id } });
    if (role === "viewer") await releaseItems(tx, id);
    await logAction(tx, actor, "Changed a role", `${member.email}: ${member.role} to ${role}`);
  });
}

/** Ends the person's access. What they ran, decided and wrote stays, under their name. */
export async function removeMember(services: Services, actor: Actor, id: string): Promise<void> {
  requireRole(actor, "admin", "remove people");
  await changeAccess(services, id, async (tx, member) => {
    const now = new Date();
    await tx.user.update({
      where: { id },
      data: { removedAt: now, sessions: { deleteMany: {} }, accounts: { deleteMany: {} } },
    });
    await tx.apiKey.updateMany({ where: { userId: id, revokedAt: null }, data: { revokedAt: now } });
    await tx.accessLink.deleteMany({ where: { OR: [{ createdById: id }, { userId: id }] } });
    await releaseItems(tx, id);
    await logAction(tx, actor, "Removed a person", member.email);
  });
}

async function changeAccess(
  { database, notices }: Services,
  id: string,
  change: (tx: Transaction, member: Actor) => Promise<void>,
): Promise<void> {
  await database.prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    await change(tx, await findMember(tx, id));
    if ((await tx.user.count({ where: { role: "admin", removedAt: null } })) === 0) {
      throw new Refusal(409, "That would leave the team with no admin. Make someone else an admin first.");
    }
  });
  notices.publish({ type: "access", userId: id });
  notices.publish({ type: "review", itemId: null });
}

async function releaseItems(tx: Transaction, userId: string): Promise<void> {
  await tx.notification.deleteMany({ where: { userId, kind: "assigned", item: { outcome: null } } });
  await tx.reviewItem.updateMany({
    where: { assigneeId: userId, outcome: null },
    data: { assigneeId: null },
  });
  await tx.reviewItem.updateMany({
    where: { claimerId: userId },
    data: { claimerId: null, claimedUntil: null },
  });
}
