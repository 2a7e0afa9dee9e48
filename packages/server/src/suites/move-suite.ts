import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { findProject } from "../team/projects";
import { findSuite } from "./find-suite";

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
