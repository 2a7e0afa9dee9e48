import { z } from "zod";
import { Refusal } from "./refusal";

export const roleSchema = z.enum(["admin", "member", "viewer"]);

export type Role = z.infer<typeof roleSchema>;

/** Who is asking, by session or by API key. */
export interface Actor {
  id: string;
  name: string;
  email: string;
  role: Role;
}

export const actorFields = { id: true, name: true, email: true, role: true } as const;

const ranks: Record<Role, number> = { viewer: 0, member: 1, admin: 2 };

export function hasRole(actor: Actor, role: Role): boolean {
  return ranks[actor.role] >= ranks[role];
}

/** Refuses an actor below `role`. `action` completes "you may not …". */
export function requireRole(actor: Actor, role: Role, action: string): void {
  if (!hasRole(actor, role))
    throw new Refusal(403, `As a ${actor.role} you may not ${action}. Ask an admin for the ${role} role.`);
}
