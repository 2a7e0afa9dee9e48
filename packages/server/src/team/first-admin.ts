import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Database } from "@crosscheck/db/database";
import { z } from "zod";
import { type Actor, actorFields } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import { newSecret, sha256 } from "../platform/secret";
import { accountSchema, newUser } from "./accounts";
import { logAction } from "./audit-log";

const tokenPrefix = "setup-token:";

export async function needsFirstAdmin({ prisma }: Database): Promise<boolean> {
  return (await prisma.user.findFirst({ select: { id: true } })) === null;
}

/** A token for the link that creates the first admin. Null once there is one. */
export async function issueSetupToken(database: Database): Promise<string | null> {
  if (!(await needsFirstAdmin(database))) return null;
  const token = newSecret();
  await database.prisma.setting.create({ data: { key: tokenPrefix + sha256(token), value: "" } });
  return token;
}

export async function isSetupToken({ prisma }: Database, token: string): Promise<boolean> {
  return (await prisma.setting.findUnique({ where: { key: tokenPrefix + sha256(token) } })) !== null;
}

export const tokenSchema = z.object({ token: z.string() });

/** For someone who holds the link. */
export async function setUpWithToken(
  database: Database,
  input: z.input<typeof tokenSchema> & z.input<typeof accountSchema>,
): Promise<Actor> {
  const { token } = parseInput(tokenSchema, input);
  if (!(await isSetupToken(database, token))) {
    throw new Refusal(
      403,
      "This link has been used or is not this server's. Sign in, or use the link that the server printed.",
    );
  }
  return createFirstAdmin(database, input);
}

/** For someone who holds the database. */
export async function createFirstAdmin({ prisma }: Database, input: unknown): Promise<Actor> {
  const data = await newUser(parseInput(accountSchema, input), "admin");
  return prisma.$transaction(async (tx) => {
    // Of two people at once, only one can insert this key.
    const claim = await tx.setting.createMany({
      data: [{ key: "first-admin", value: data.id }],
      skipDuplicates: true,
    });
    if (claim.count === 0)
      throw new Refusal(409, "There is an admin already. Sign in, and make API keys in Settings.");
    await tx.setting.deleteMany({ where: { key: { startsWith: tokenPrefix } } });
    const admin = await tx.user.create({ data, select: actorFields });
    await logAction(tx, admin, "Joined the team", "As the first admin");
    return admin;
  });
}
