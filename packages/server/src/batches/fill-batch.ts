import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { InputError } from "@crosscheck/core/input-error";
import type { Services } from "../platform/services";
import { queueRuns, runRow } from "../runs/queue-runs";
import { findBatch } from "./batch-record";
import { caseRuns } from "./case-runs";
import { draftRuns } from "./draft-runs";
import type { Recipe, RunSource } from "./recipe";

export function runsOf(services: Services, recipe: Recipe): Promise<RunSource> {
  return recipe.kind === "cases" ? caseRuns(services, recipe) : draftRuns(services, recipe);
}

/**
 * Stores the runs that a batch lacks, in short transactions, so that the embedded database goes on serving
 * others. Several callers may do so at once, and each returns when all are stored or the batch is cancelled.
 */
export async function fillBatch(
  services: Services,
  id: string,
  { prepared, signal }: { prepared?: RunSource; signal?: AbortSignal } = {},
): Promise<void> {
  const { prisma } = services.database;
  for (let source = prepared; !signal?.aborted; await yieldToEventLoop()) {
    const { size, placed, closedAt, projectId, purpose, createdById } = await findBatch(prisma, id);
    if (placed === size || closedAt) return;
    source ??= await storedSource(services, id);
    if (!source) return;
    const rows = (await source.from(placed)).map((run) =>
      runRow({ id: createdById }, { ...run, batchId: id, projectId, purpose }),
    );
    if (rows.length === 0) throw new InputError(`Batch ${id} has no run ${placed + 1} to queue.`);
    const next = placed + rows.length;
    const stored = await prisma.$transaction(async (tx) => {
      const { count } = await tx.batch.updateMany({
        where: { id, placed, closedAt: null },
        data: { placed: next, placedAt: new Date(), ...(next === size && { recipe: null }) },
      });
      return count === 1 && queueRuns(services, tx, rows, size);
    });
    if (stored) services.notices.publish({ type: "queued" });
  }
}

async function storedSource(services: Services, id: string): Promise<RunSource | undefined> {
  const row = await services.database.prisma.batch.findUnique({ where: { id }, select: { recipe: true } });
  return row?.recipe ? runsOf(services, JSON.parse(row.recipe)) : undefined;
}
