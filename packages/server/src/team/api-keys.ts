import { parseInput } from "@crosscheck/core/parse/parse-input";
import { storable } from "@crosscheck/db/storable";
import { validate as isUuid, v7 as uuid } from "uuid";
import { z } from "zod";
import type { Actor } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import { newSecret, sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { logAction } from "./audit-log";

export interface ApiKeySummary {
  id: string;
  name: string;
  hint: string;
  createdAt: string;
}

type Stored = Pick<Services, "database">;

const nameSchema = z.object({
  name: z
    .string()
    .trim()
    .min(1, "The name is empty. Say what the key is for.")
    .max(100, "The name may have at most 100 characters."),
});

/** The key is returned this once. Only its hash is kept. */
export async function createApiKey(
  { database }: Stored,
  actor: Actor,
  input: z.input<typeof nameSchema>,
): Promise<{ apiKey: string }> {
  const name = storable(parseInput(nameSchema, input).name);
  const apiKey = `cck_${newSecret()}`;
  await database.prisma.$transaction(async (tx) => {
    await tx.apiKey.create({
      data: { id: uuid(), name, hint: apiKey.slice(0, 8), hash: sha256(apiKey), userId: actor.id },
    });
    await logAction(tx, actor, "Created an API key", name);
  });
  return { apiKey };
}

export async function listApiKeys({ database }: Stored, actor: Actor): Promise<ApiKeySummary[]> {
  const keys = await database.prisma.apiKey.findMany({
    where: { userId: actor.id, revokedAt: null },
    orderBy: { id: "desc" },
  });
  return keys.map(({ id, name, hint, createdAt }) => ({
    id,
    name,
    hint,
    createdAt: createdAt.toISOString(),
  }));
}

export async function revokeApiKey({ database, notices }: Services, actor: Actor, id: string): Promise<void> {
  await database.prisma.$transaction(async (tx) => {
    const where = { id, userId: actor.id, revokedAt: null };
    const [key] = isUuid(id)
      ? await tx.apiKey.updateManyAndReturn({ where, data: { revokedAt: new Date() } })
      : [];
    if (!key) throw new Refusal(404, "You have no such API key. It may have been revoked already.");
    await logAction(tx, actor, "Revoked an API key", key.name);
  });
  notices.publish({ type: "access", userId: actor.id });
}
