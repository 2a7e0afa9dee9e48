import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "./audit-log";

export const projectSchema = z.object({ id: z.string(), name: z.string() });

export type Project = z.infer<typeof projectSchema>;

export const projectFields = { id: true, name: true } as const;

const nameSchema = z.object({
  name: z
    .string()
    .trim()
    .min(1, "The name is empty.")
    .max(60, "The name may have at most 60 characters.")
    .overwrite(storable),
});

/** The default one comes first. */
export function listProjects(db: Transaction): Promise<Project[]> {
  return db.project.findMany({ select: projectFields, orderBy: [{ isDefault: "desc" }, { name: "asc" }] });
}

/** By id or by name in any letter case. With neither, the default project. */
export async function findProject(db: Transaction, wanted?: string | null): Promise<Project> {
  return pickProject(await listProjects(db), wanted);
}

export function isCalled({ id, name }: Project, wanted: string): boolean {
  return id === wanted || name.toLowerCase() === wanted.toLowerCase();
}

export function pickProject(projects: Project[], wanted?: string | null): Project {
  const found = wanted ? projects.find((project) => isCalled(project, wanted)) : projects[0];
  if (found) return found;
  throw new InputError(
    `There is no project "${wanted}". Use one of: ${projects.map(({ name }) => name).join(", ")}.`,
  );
}

/** Renames the project with `id`, or without one creates a project. */
export async function saveProject(
  { database, notices }: Services,
  actor: Actor,
  id: string | null,
  input: z.input<typeof nameSchema>,
): Promise<Project> {
  requireRole(actor, "admin", "manage projects");
  const { name } = parseInput(nameSchema, input);
  const saved = await database.prisma.$transaction(async (tx) => {
    // Two admins with one name take turns.
    await tx.$executeRaw`SELECT FROM project WHERE "isDefault" FOR NO KEY UPDATE`;
    const projects = await listProjects(tx);
    const old = projects.find((project) => project.id === id);
    if (id !== null && !old) throw new Refusal(404, "There is no such project.");
    if (projects.some((other) => other !== old && other.name.toLowerCase() === name.toLowerCase())) {
      throw new Refusal(409, `There is a project called "${name}" already.`);
    }
    await logAction(
      tx,
      actor,
      old ? "Renamed a project" : "Created a project",
      old ? `${old.name} to ${name}` : name,
    );
    const key = { id: old?.id ?? uuid() };
    return tx.project.upsert({
      where: key,
      create: { ...key, name },
      update: { name },
      select: projectFields,
    });
  });
  notices.publish({ type: "projects" });
  return saved;
}
