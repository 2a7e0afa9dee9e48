import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { hashPassword } from "better-auth/crypto";
import type { z } from "zod";
import { type Actor, actorFields } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import { sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { linkPurpose } from "./access-links";
import { accountSchema, type NewUser, newUser, replacePassword } from "./accounts";
import { logAction } from "./audit-log";
import { tokenSchema } from "./first-admin";
import { lockTeam } from "./members";

const spent = (): Refusal =>
  new Refusal(403, "This link has been used or has expired. Ask an admin for a new one.");

/** Uses an invitation or a password link, and gives the credentials that now sign in. */
export async function join(
  { database, notices }: Services,
  input: z.input<typeof tokenSchema> & z.input<typeof accountSchema>,
): Promise<{ email: string; password: string }> {
  const { token } = parseInput(tokenSchema, input);
  const purpose = await linkPurpose(database, token);
  if (!purpose) throw spent();
  const account = parseInput(accountSchema, { ...input, ...purpose });
  const [user, hash] =
    "role" in purpose
      ? [await newUser(account, purpose.role), ""]
      : [null, await hashPassword(account.password)];

  const { id } = await database.prisma.$transaction(async (tx) => {
    await lockTeam(tx);
    // Of two people with one link, only one can delete it. A refusal below puts it back.
    if ((await tx.accessLink.deleteMany({ where: { hash: sha256(token) } })).count === 0) throw spent();
    const person = user ? await admit(tx, user) : await replacePassword(tx, account.email, hash);
    await logAction(
      tx,
      person,
      user ? "Joined the team" : "Set a new password",
      user ? `As ${person.role}` : "With a password link",
    );
    return person;
  });
  notices.publish({ type: "access", userId: id });
  return account;
}

/** Anyone with an invitation can type any email, so a removed person's history is not handed over with it. */
async function admit(tx: Transaction, user: NewUser): Promise<Actor> {
  const known = await tx.user.findUnique({ where: { email: user.email } });
  if (known && !known.removedAt)
    throw new Refusal(409, "There is an account with that email already. Sign in, or use another address.");
  if (known)
    await tx.user.update({ where: { id: known.id }, data: { email: `${known.id}@removed.invalid` } });
  return tx.user.create({ data: user, select: actorFields });
}
