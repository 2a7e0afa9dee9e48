import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { hashPassword } from "better-auth/crypto";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { type Actor, actorFields, type Role } from "../platform/actor";
import { passwordLength } from "../platform/auth";

const passwordSchema = z
  .string("The password is missing.")
  .min(passwordLength.min, `The password needs at least ${passwordLength.min} characters.`)
  .max(passwordLength.max, `The password may have at most ${passwordLength.max} characters.`);

export const accountSchema = z.object({
  email: z
    .string("The email is missing.")
    .trim()
    .toLowerCase()
    .max(254)
    .pipe(z.email("The email must look like name@example.com.")),
  password: passwordSchema,
  name: z.string().trim().max(100, "The name may have at most 100 characters.").optional(),
});

export interface NewUser extends Actor {
  accounts: { create: ReturnType<typeof credentials> };
}

/** A password as better-auth stores it. */
function credentials(
  userId: string,
  hash: string,
): Record<"id" | "accountId" | "providerId" | "password", string> {
  return { id: uuid(), accountId: userId, providerId: "credential", password: hash };
}

/** Hashing is slow, so call this outside a transaction. */
export async function newUser(
  { email, password, name }: z.infer<typeof accountSchema>,
  role: Role,
): Promise<NewUser> {
  const id = uuid();
  const shownName = storable(name || email.slice(0, email.indexOf("@")));
  return {
    id,
    email,
    role,
    name: shownName,
    accounts: { create: credentials(id, await hashPassword(password)) },
  };
}

/** Sets a hashed password, ends the person's sessions and password links, and lifts a lock-out. */
export async function replacePassword(tx: Transaction, email: string, hash: string): Promise<Actor> {
  const person = await tx.user.findUniqueOrThrow({ where: { email }, select: actorFields });
  const theirs = { where: { userId: person.id } };
  await tx.account.deleteMany(theirs);
  await tx.account.create({ data: { ...credentials(person.id, hash), userId: person.id } });
  await tx.session.deleteMany(theirs);
  await tx.accessLink.deleteMany(theirs);
  await tx.signInTry.deleteMany({ where: { key: `email:${email}` } });
  return person;
}
