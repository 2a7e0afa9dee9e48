import { byColumn, type Column, columnKey, isIn } from "@crosscheck/core/batches/column";
import { confusionOf, confusionSchema } from "@crosscheck/core/batches/confusion";
import { type GitState, gitStateSchema } from "@crosscheck/core/batches/git-state";
import {
  batchSummarySchema,
  costPerVerified,
  countResults,
  summarizeBatch,
} from "@crosscheck/core/batches/summarize-batch";
import { totalsOf, totalsSchema } from "@crosscheck/core/ledger/totals";
import { type RunStatus, runStatusSchema } from "@crosscheck/core/run/run";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { batchTotals } from "../ledger/batch-totals";
import type { Services } from "../platform/services";
import { listProjects, projectSchema } from "../team/projects";
import { cachedFor, isSettled, largeRuns, reusedWhileRunning } from "./batch-cache";
import { type BatchRecord, findBatch, isFilling } from "./batch-record";
import { prepareHistory } from "./history/prepare-history";
import { labelCounts } from "./label-counts";
import { inSlices, loadResults, results, type StoredResult } from "./load-results";

const producerSchema = batchSummarySchema.extend({
  producer: z.string().nullable().describe("Null for outputs whose maker is not named."),
  variant: z.string().nullable(),
  confusion: confusionSchema,
});

export const batchSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: runStatusSchema.describe("`cancelled` once nothing is pending and some run has no verdict."),
  size: z.int().describe("The number of runs, which the counts add up to."),
  missing: z
    .int()
    .describe(
      "Runs that are not stored. They count as pending while they are expected, and then as cancelled.",
    ),
  ...batchSummarySchema.shape,
  producers: z
    .array(producerSchema)
    .describe("The same figures for each column: each variant on each producer."),
  usage: totalsSchema.describe("Every call of its runs, judges and later attempts included."),
  costPerVerifiedUsd: z
    .string()
    .nullable()
    .describe("`usage.costUsd` for each passed run. Null without a cost or a pass."),
  judge: z.string().nullable(),
  repeats: z.int(),
  asIs: z.boolean().describe("True when its prompts were sent exactly as written."),
  suite: z.object({ id: z.string(), version: z.int() }).nullable(),
  source: z.string().nullable().describe("The batch whose stored drafts this one checks again."),
  rerunOf: z.string().nullable().describe("The batch whose failed cases this one runs again."),
  git: gitStateSchema.nullable(),
  recorded: z.boolean().describe("True when the runs were made elsewhere and sent here finished."),
  project: projectSchema,
  createdAt: z.iso.datetime(),
});

export type Batch = z.infer<typeof batchSchema>;

export async function getBatch({ database: { prisma } }: Services, id: string): Promise<Batch> {
  const record = await findBatch(prisma, id);
  const [batch] = await presentBatches(prisma, [record]);
  if (!batch) throw new Error(`Batch ${id} has no figures`);
  if (batch.status === "finished" && batch.suite && !batch.source && !batch.rerunOf)
    await prepareHistory(prisma, record);
  return batch;
}

function plannedColumns({ producers, variants }: BatchRecord): Column[] {
  return producers.flatMap((producer) =>
    (variants.length > 0 ? variants : [null]).map((variant) => ({ producer, variant })),
  );
}

const sumUp = reusedWhileRunning(30_000, async (db, batch) => {
  const rows = await loadResults(db, batch);
  const summary = summarizeBatch(rows);
  const groups = new Map(
    plannedColumns(batch).map((column) => [columnKey(column), { column, own: rows.slice(0, 0) }]),
  );
  for (const [column, own] of byColumn(rows)) groups.set(columnKey(column), { column, own });
  const labels = await labelCounts(db, batch);
  // A rerun leaves out the columns in which nothing failed.
  const producers = [...groups.values()]
    .filter(({ own }) => own.length > 0 || !batch.rerunOf)
    .map(({ column, own }) => ({
      ...column,
      ...(own.length === rows.length ? summary : summarizeBatch(own)),
      confusion: confusionOf(labels.filter(isIn(column))),
    }));
  const started = rows.some(({ status }) => status !== "queued");
  const sample = await db.run.findFirst({
    where: { batchId: batch.id },
    select: { spec: true },
    orderBy: { position: "asc" },
  });
  const asIs = sample !== null && storedSpec(sample.spec).asIs === true;
  return {
    value: { summary, producers, started, stored: rows.length, asIs },
    settled: isSettled(batch, rows),
  };
});

type Group = Pick<StoredResult, keyof Column | "status" | "cancelled" | "verdict" | "cause"> & {
  runs: number;
};

const countUp = reusedWhileRunning(1000, async (db, batch) => {
  const value = await inSlices<Group>(
    db,
    batch,
    (slice) => Prisma.sql`
        SELECT r.producer, r.variant, r.status, r.status = 'cancelled' AS cancelled, r.verdict, r.cause, count(*) AS runs
        FROM ${results} r WHERE ${slice} GROUP BY r.producer, r.variant, r.status, r.verdict, r.cause`,
  );
  return { value, settled: countResults(value).counts.pending === 0 };
});

/** Counting costs a fraction of the intervals and scores, so the counts do not wait for those. */
const withFreshCounts: typeof sumUp = async (db, batch) => {
  // Counted first, so that counts which show the end never come with older rates.
  const groups = batch.placed > largeRuns ? (await countUp(db, batch)).value : null;
  const sums = await sumUp(db, batch);
  if (!groups || sums.settled) return sums;
  const value = {
    ...sums.value,
    summary: { ...sums.value.summary, ...countResults(groups) },
    producers: sums.value.producers.map((own) => ({
      ...own,
      ...countResults(groups.filter(isIn(own))),
    })),
    started: groups.some(({ status }) => status !== "queued"),
    stored: groups.reduce((sum, { runs }) => sum + runs, 0),
  };
  return { value, settled: false };
};

export async function presentBatches(db: Transaction, records: BatchRecord[]): Promise<Batch[]> {
  const [projects, figures] = await Promise.all([
    listProjects(db),
    cachedFor(db, records, "summary", (batch) => withFreshCounts(db, batch)),
  ]);
  // Read after the runs, so that a batch that is finished comes with all its calls.
  const totals = await batchTotals(
    db,
    records.map(({ id }) => id),
  );
  return figures.map(({ batch, value: { summary, producers, started, stored, asIs } }) => {
    const usage = totals.get(batch.id) ?? totalsOf([]);
    const missing = batch.size - stored;
    const lacking = isFilling(batch) ? "pending" : "cancelled";
    const counts = { ...summary.counts, [lacking]: summary.counts[lacking] + missing };
    return {
      id: batch.id,
      name: batch.name,
      status: statusOf(counts, started || batch.recorded),
      size: batch.size,
      missing,
      ...summary,
      counts,
      producers,
      usage,
      costPerVerifiedUsd: costPerVerified(usage, counts.passed),
      judge: batch.judge,
      repeats: batch.repeats,
      asIs,
      suite: batch.suiteId && batch.suiteVersion ? { id: batch.suiteId, version: batch.suiteVersion } : null,
      source: batch.sourceId,
      rerunOf: batch.rerunOf,
      git: batch.git as GitState | null,
      recorded: batch.recorded,
      project: projects.find(({ id }) => id === batch.projectId) ?? { id: batch.projectId, name: "" },
      createdAt: batch.createdAt.toISOString(),
    };
  });
}

function statusOf({ pending, cancelled }: Batch["counts"], started: boolean): RunStatus {
  if (pending > 0) return started ? "running" : "queued";
  return cancelled > 0 ? "cancelled" : "finished";
}
