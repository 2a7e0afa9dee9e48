import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Database, Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { validate as isUuid, v7 as uuid } from "uuid";
import { z } from "zod";
import { type Actor, type Role, requireRole, roleSchema } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import { newSecret, sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { logAction } from "./audit-log";
import { findMember, lockTeam } from "./members";

export interface Invitation {
  id: string;
  role: Role;
  label: string;
  expiresAt: string;
}

/** What a link's page needs: the role that it invites to, or whose password it sets. */
export type LinkPurpose = { role: Role } | { email: string };

const days = { invitation: 7, reset: 1 };

const invitationSchema = z.object({ role: roleSchema, label: z.string().trim().max(100).default("") });

/** Stores the link and gives its path. Only a hash of the token is kept. The caller holds the team's lock. */
async function makeLink(
  tx: Transaction,
  actor: Actor | null,
  lifetime: number,
  purpose: { role: Role; label: string } | { userId: string },
): Promise<{ path: string }> {
  // Demoting an admin ends their links, and would miss one that was being made.
  if (actor) requireRole(await findMember(tx, actor.id), "admin", "make links");
  const token = newSecret();
  const expiresAt = new Date(Date.now() + lifetime * 86_400_000);
  await tx.accessLink.create({
    data: { id: uuid(), hash: sha256(token), createdById: actor?.id, expiresAt, ...purpose },
  });
  return { path: `/join?token=${token}` };
}

export async function invite(
  { database }: Services,
  actor: Actor,
  input: z.input<typeof invitationSchema>,
): Promise<{ path: string }> {
  requireRole(actor, "admin", "invite people");
  const { role, label } = parseInput(invitationSchema, input);
  return database.prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    await logAction(tx, actor, "Made an invitation", `${label || "Anyone with the link"}, as ${role}`);
    return makeLink(tx, actor, days.invitation, { role, label: storable(label) });
  });
}

export async function listInvitations({ database }: Services, actor: Actor): Promise<Invitation[]> {
  requireRole(actor, "admin", "see invitations");
  const links = await database.prisma.accessLink.findMany({
    where: { expiresAt: { gt: new Date() } },
    orderBy: { id: "desc" },
  });
  return links.flatMap(({ id, role, label, expiresAt }) =>
    role ? [{ id, role, label: label ?? "", expiresAt: expiresAt.toISOString() }] : [],
  );
}

export async function revokeInvitation({ database }: Services, actor: Actor, id: string): Promise<void> {
  requireRole(actor, "admin", "withdraw invitations");
  await database.prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    const link = isUuid(id) ? await tx.accessLink.findFirst({ where: { id, userId: null } }) : null;
    if (!link) throw new Refusal(404, "There is no such invitation. It may have been used.");
    await tx.accessLink.deleteMany({ where: { id } });
    await logAction(
      tx,
      actor,
      "Withdrew an invitation",
      `${link.label || "Anyone with the link"}, as ${link.role}`,
    );
  });
}

export async function resetPassword(
  { database }: Services,
  actor: Actor,
  id: string,
): Promise<{ path: string }> {
  requireRole(actor, "admin", "reset passwords");
  return database.prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    return makeResetLink(tx, actor, await findMember(tx, id));
  });
}

/** It replaces any earlier link for that person. The old password works until the link is used. */
export async function makeResetLink(
  tx: Transaction,
  actor: Actor | null,
  member: Actor,
): Promise<{ path: string }> {
  await tx.accessLink.deleteMany({ where: { userId: member.id } });
  await logAction(tx, actor, "Made a password link", member.email);
  return makeLink(tx, actor, days.reset, { userId: member.id });
}

export async function linkPurpose({ prisma }: Database, token: string): Promise<LinkPurpose | null> {
  const link = await prisma.accessLink.findFirst({
    where: { hash: sha256(token), expiresAt: { gt: new Date() } },
    include: { user: true },
  });
  if (link?.user) return { email: link.user.email };
  return link?.role ? { role: link.role } : null;
}
