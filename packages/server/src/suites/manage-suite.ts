import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { suiteNameSchema } from "@crosscheck/core/suites/suite";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { findProject } from "../team/projects";
import { caseOf, loadRows } from "./case-rows";
import { changeSuite, requireLatest } from "./change-suite";
import { diffCases } from "./diff-cases";
import { findSuite, nameKey, type SuiteSummary, versionSchema } from "./find-suite";

/** A project's id as a suite holds it, which for the default project is null. */
export async function storedProjectId(db: Transaction, wanted: string): Promise<string | null> {
  const { id } = await findProject(db, wanted);
  return id === (await findProject(db)).id ? null : id;
}

const moveSchema = z.object({ project: z.string().max(200) });

/** Its earlier batches stay in the projects that paid for them. */
export async function moveSuite(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof moveSchema>,
): Promise<void> {
  requireRole(actor, "member", "change suites");
  const { project } = parseInput(moveSchema, input);
  const suite = await findSuite(services, id);
  await services.database.prisma.$transaction(async (tx) => {
    await tx.suite.updateMany({
      where: { id: suite.id },
      data: { projectId: await storedProjectId(tx, project) },
    });
    await logAction(tx, actor, "Moved a suite", `${suite.name} to ${(await findProject(tx, project)).name}`);
  });
}

const renameSchema = z.object({ name: suiteNameSchema });

/** A name belongs to all versions, so this makes none. */
export async function renameSuite(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof renameSchema>,
): Promise<void> {
  requireRole(actor, "member", "change suites");
  const { name } = parseInput(renameSchema, input);
  const suite = await findSuite(services, id);
  if (name === suite.name) return;
  try {
    await services.database.prisma.$transaction(async (tx) => {
      await tx.suite.updateMany({ where: { id: suite.id }, data: { name, nameKey: nameKey(name) } });
      await logAction(tx, actor, "Renamed a suite", `${suite.name} to ${name}`);
    });
  } catch (error) {
    if (!(error instanceof Prisma.PrismaClientKnownRequestError && error.code === "P2002")) throw error;
    throw new InputError(`There is a suite called "${name}" already. Choose another name.`);
  }
}

const archiveSchema = z.object({ archived: z.boolean() });

/** An archived suite leaves the lists and takes no changes. Its versions and batches stay. */
export async function archiveSuite(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof archiveSchema>,
): Promise<void> {
  requireRole(actor, "member", "change suites");
  const { archived } = parseInput(archiveSchema, input);
  const suite = await findSuite(services, id);
  await services.database.prisma.$transaction(async (tx) => {
    const { count } = await tx.suite.updateMany({
      where: { id: suite.id, archivedAt: archived ? null : { not: null } },
      data: { archivedAt: archived ? new Date() : null },
    });
    if (count > 0)
      await logAction(tx, actor, archived ? "Archived a suite" : "Brought back a suite", suite.name);
  });
}

const restoreSchema = z.object({ base: versionSchema, version: versionSchema });

/** Saves an earlier version's content as the next one. */
export async function restoreVersion(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof restoreSchema>,
): Promise<SuiteSummary> {
  requireRole(actor, "member", "change suites");
  const { base, version } = parseInput(restoreSchema, input);
  const old = await findSuite(services, id, version);
  const cases = (await loadRows(services, old)).map(caseOf);
  return changeSuite(services, actor, old.id, async (latest) => {
    requireLatest(latest, base);
    const change = diffCases(await loadRows(services, latest), cases);
    return { settings: old.settings, summary: `Restored version ${version}`, ...change };
  });
}
