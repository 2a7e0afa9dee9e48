import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Database } from "@crosscheck/db/database";
import { hashPassword } from "better-auth/crypto";
import { actorFields } from "../platform/actor";
import { makeResetLink } from "./access-links";
import { accountSchema, replacePassword } from "./accounts";
import { logAction } from "./audit-log";
import { lockTeam } from "./members";

const recoverySchema = accountSchema.partial({ password: true });

/** For someone who holds the database. Sets the password or, given none, makes a link that does. */
export async function recover({ prisma }: Database, input: unknown): Promise<{ path: string } | null> {
  const { email, password } = parseInput(recoverySchema, input);
  const hash = password === undefined ? null : await hashPassword(password);
  return prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    const member = await tx.user.findFirst({ where: { email, removedAt: null }, select: actorFields });
    if (!member) {
      const admins = await tx.user.findMany({ where: { role: "admin", removedAt: null } });
      const advice =
        admins.length === 0
          ? 'There is no admin yet: run "crosscheck init".'
          : `The admins are: ${admins.map((admin) => admin.email).join(", ")}.`;
      throw new InputError(`Nobody on the team has the email ${email}. ${advice}`);
    }
    if (hash === null) return makeResetLink(tx, null, member);
    await replacePassword(tx, email, hash);
    await logAction(tx, null, "Set a new password", email);
    return null;
  });
}
