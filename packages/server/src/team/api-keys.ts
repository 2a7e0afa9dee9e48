import { parseInput } from "@crosscheck/core/parse/parse-input";
import { storable } from "@crosscheck/db/storable";
import { validate as isUuid, v7 as uuid } from "uuid";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import { newSecret, sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { logAction } from "./audit-log";
import { findProject, type Project, projectFields } from "./projects";

export interface ApiKeySummary {
  id: string;
  name: string;
  hint: string;
  createdAt: string;
  /** The project to whose gateway and traces it is limited. */
  project: Project | null;
}

type Stored = Pick<Services, "database">;

const keySchema = z.object({
  name: z
    .string()
    .trim()
    .min(1, "The name is empty. Say what the key is for.")
    .max(100, "The name may have at most 100 characters."),
  project: z.string().nullish(),
});

/** The key is returned this once. Only its hash is kept. */
export async function createApiKey(
  { database }: Stored,
  actor: Actor,
  input: z.input<typeof keySchema>,
): Promise<{ apiKey: string }> {
  const given = parseInput(keySchema, input);
  const name = storable(given.name);
  if (given.project) requireRole(actor, "member", "send live traffic");
  const project = given.project ? await findProject(database.prisma, given.project) : null;
  const apiKey = `cck_${newSecret()}`;
  await database.prisma.$transaction(async (tx) => {
    await tx.apiKey.create({
      data: {
        id: uuid(),
        name,
        hint: apiKey.slice(0, 8),
        hash: sha256(apiKey),
        userId: actor.id,
        projectId: project?.id,
      },
    });
    await logAction(tx, actor, "Created an API key", project ? `${name}, limited to ${project.name}` : name);
  });
  return { apiKey };
}

export async function listApiKeys({ database }: Stored, actor: Actor): Promise<ApiKeySummary[]> {
  const keys = await database.prisma.apiKey.findMany({
    where: { userId: actor.id, revokedAt: null },
    orderBy: { id: "desc" },
    include: { project: { select: projectFields } },
  });
  return keys.map(({ id, name, hint, createdAt, project }) => ({
    id,
    name,
    hint,
    project,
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
