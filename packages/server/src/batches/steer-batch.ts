import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { budgetSchema, formatBudget } from "@crosscheck/core/ledger/budget";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import { plural } from "@crosscheck/core/text/format";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { setBudget } from "../ledger/budgets";
import { checkSpending } from "../ledger/check-spending";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { cancelRuns } from "../runs/cancel-runs";
import { hasResult } from "../runs/has-result";
import { cutShort, resumeRuns } from "../runs/resume-runs";
import { logAction } from "../team/audit-log";
import { type BatchRecord, findBatch } from "./batch-record";
import { fillBatch } from "./fill-batch";
import { type Batch, batchSchema, getBatch } from "./get-batch";
import { inSlices, results } from "./load-results";
import { chunk } from "./recipe";

export const continueSchema = z.strictObject({
  budget: budgetSchema.nullish().describe("Replaces the batch's budget first. Null removes it."),
});

export const continuedSchema = batchSchema.extend({
  pruned: z.int().describe("Runs that were left out because their drafts have been pruned."),
});

/** Of the failed, those whose repair or revision was cut short. Other inconclusive runs wait for a retry. */
const stopped = Prisma.sql`${cutShort} AND (r.verdict IS DISTINCT FROM 'inconclusive' OR r.cause = 'budget')`;

const isPruned = Prisma.sql`(SELECT "prunedAt" IS NOT NULL FROM run WHERE id = r.id)`;

export const resumable: Prisma.Sql = Prisma.sql`CASE WHEN ${stopped} THEN NOT ${isPruned} END`;

const continuations = {
  resume: {
    runs: stopped,
    done: "Resumed a batch",
    none: "The batch has nothing to resume. Runs that are inconclusive for another cause than a budget can be retried.",
  },
  retry: {
    runs: hasResult("inconclusive"),
    done: "Retried a batch's inconclusive runs",
    none: "No run of the batch is inconclusive, so there is nothing to retry. An unchecked run needs a check, not another try.",
  },
};

/** Ends every run that has no verdict yet. What is finished stays. */
export async function cancelBatch(services: Services, actor: Actor, id: string): Promise<Batch> {
  requireRole(actor, "member", "cancel batches");
  const { prisma } = services.database;
  const before = await getBatch(services, id);
  if (before.status === "finished")
    throw new Refusal(409, "The batch has finished already, so there is nothing to cancel.");
  if (before.status === "cancelled") return before;
  // Closed first, so that no run is added behind the list that is read next.
  await prisma.batch.updateMany({ where: { id }, data: { closedAt: new Date() } });
  const open = await runIds(
    prisma,
    await findBatch(prisma, id),
    Prisma.sql`r.status IN ('queued', 'running')`,
  );
  await logAction(
    prisma,
    actor,
    "Cancelled a batch",
    `${before.name}: ${plural(before.counts.pending, "run")}`,
  );
  await inChunks(open, async (ids) => {
    for (const runId of await prisma.$transaction((tx) => cancelRuns(services, tx, ids))) {
      services.notices.publish({ type: "cancelled", runId });
      services.notices.publish({ type: "changed", runId });
    }
  });
  services.notices.publish({ type: "entered" });
  await services.queues.attempts.sweep();
  return getBatch(services, id);
}

/** Gives some runs their next attempt. One that passed, failed or ended unchecked by itself is never among them. */
export async function continueBatch(
  services: Services,
  actor: Actor,
  id: string,
  how: keyof typeof continuations,
  input: z.input<typeof continueSchema>,
): Promise<z.infer<typeof continuedSchema>> {
  requireRole(actor, "member", `${how} batches`);
  const { prisma } = services.database;
  const { budget } = parseInput(continueSchema, input);
  const batch = await findBatch(prisma, id);
  if (batch.recorded)
    throw new Refusal(
      409,
      "The batch was run elsewhere, with models that may be only there. Run it again there.",
    );
  const { runs, done, none } = continuations[how];
  const chosen = await runIds(prisma, batch, Prisma.sql`${runs} AND NOT ${isPruned}`);
  const unstored = how === "resume" ? batch.size - batch.placed : 0;
  // The runs that a batch lacks are made from the drafts of its source, if it has one.
  const sourceGone =
    batch.sourceId &&
    (await prisma.run.findFirst({
      where: { batchId: batch.sourceId, prunedAt: { not: null } },
      select: { id: true },
    }));
  const missing = sourceGone ? 0 : unstored;
  const pruned =
    (await runIds(prisma, batch, Prisma.sql`${runs} AND ${isPruned}`)).length + unstored - missing;
  if (chosen.length + missing === 0)
    throw pruned === 0
      ? new Refusal(409, none)
      : new Refusal(
          410,
          `The batch has ${plural(pruned, "run")} to ${how}, whose drafts have been pruned. Run its cases again instead.`,
        );
  for (const producer of budget ? [null, ...batch.producers] : []) {
    const sample = await prisma.run.findFirst({ where: { batchId: id, producer }, select: { spec: true } });
    if (sample) await checkSpending(services, storedSpec(sample.spec), batch.projectId, budget ?? undefined);
  }
  await prisma.$transaction(async (tx) => {
    if (budget !== undefined) await setBudget(tx, { scope: "batch", id }, budget);
    if (how === "resume" && missing === unstored)
      await tx.batch.updateMany({ where: { id }, data: { closedAt: null, placedAt: new Date() } });
    const limit = budget === undefined ? "" : `, budget ${budget ? formatBudget(budget) : "removed"}`;
    await logAction(tx, actor, done, `${batch.name}: ${plural(chosen.length + missing, "run")}${limit}`);
  });
  await inChunks(chosen, async (ids) => {
    await prisma.$transaction((tx) => resumeRuns(services, tx, ids, batch.size));
    services.notices.publish({ type: "queued" });
  });
  if (missing > 0) await fillBatch(services, id);
  return { ...(await getBatch(services, id)), pruned };
}

/** In the order in which they were queued. */
export async function runIds(db: Transaction, batch: BatchRecord, condition: Prisma.Sql): Promise<string[]> {
  const rows = await inSlices<{ id: string }>(
    db,
    batch,
    (slice) => Prisma.sql`SELECT r.id FROM ${results} r WHERE ${slice} AND r.latest AND (${condition})`,
  );
  return rows.map(({ id }) => id).sort();
}

async function inChunks(ids: string[], work: (ids: string[]) => Promise<void>): Promise<void> {
  for (let from = 0; from < ids.length; from += chunk.runs) {
    await work(ids.slice(from, from + chunk.runs));
    await yieldToEventLoop();
  }
}
