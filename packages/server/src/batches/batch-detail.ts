import { isIn } from "@crosscheck/core/batches/column";
import type { BudgetStatus } from "@crosscheck/core/ledger/budget";
import type { Totals } from "@crosscheck/core/ledger/totals";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { readBudget } from "../ledger/budgets";
import type { Services } from "../platform/services";
import { hasResult } from "../runs/has-result";
import { type BatchRecord, findBatch } from "./batch-record";
import { columnUsage } from "./column-usage";
import { type Batch, getBatch } from "./get-batch";
import { type ColumnDrafts, draftSummaries } from "./history/draft-summaries";
import { inSlices, results } from "./load-results";
import { resumable, runIds } from "./steer-batch";

/** Enough runs to even out, and few enough to follow a change of producer. */
const sample = 200;

/** Seconds until the pending runs are done, at the pace of the latest. Null until there is a pace. */
export async function timeLeft(db: Transaction, batch: Batch): Promise<number | null> {
  if (batch.status !== "running") return null;
  // A pause between cancelling and resuming is no part of the pace, so only runs since then count.
  const [pace] = await db.$queryRaw<{ runs: number; seconds: number | null }[]>`
    WITH own AS MATERIALIZED (
      SELECT a.* FROM run r, LATERAL (
        SELECT number, status, "createdAt", "startedAt", "endedAt" FROM attempt WHERE ("runId", number) = (r.id, r.attempt) OFFSET 0
      ) a WHERE r."batchId" = ${batch.id}::uuid AND r.status IN ('finished', 'running')
    ), latest AS (
      SELECT coalesce("startedAt", "createdAt") AS since FROM own
      WHERE status = 'finished'
        AND "endedAt" > coalesce((SELECT min("createdAt") FROM own WHERE status = 'running' AND number > 1), '-infinity')
      ORDER BY "endedAt" DESC LIMIT ${sample}
    )
    SELECT count(*)::int AS runs, extract(epoch FROM now() - min(since))::float8 AS seconds FROM latest`;
  return pace?.seconds && pace.runs >= 2 ? (batch.counts.pending * pace.seconds) / pace.runs : null;
}

/** All that the batch page shows above its grid. */
export interface BatchDetail {
  batch: Batch;
  createdBy: string;
  referee: boolean;
  /** Its client stopped sending runs without closing it. */
  abandoned: boolean;
  secondsLeft: number | null;
  /** How many runs resuming would take up. It is counted once nothing is pending. */
  resumable: number;
  budget: BudgetStatus | null;
  /** One for each of the batch's `producers`. `drafts` waits until nothing is pending. */
  producers: { usage: Totals; drafts: ColumnDrafts | null }[];
  /** Why runs failed or were inconclusive, the commonest first. */
  causes: { verdict: "failed" | "inconclusive"; cause: string; runs: number }[];
  /** What it is naturally compared with: its source, or the last batch of its suite in which a run passed or failed. */
  baselineId: string | null;
}

export async function getBatchDetail(services: Services, id: string): Promise<BatchDetail> {
  const db = services.database.prisma;
  const [record, batch] = await Promise.all([findBatch(db, id), getBatch(services, id)]);
  const hasEnded = batch.counts.pending === 0;
  const [usage, [drafts = []], author, baselineId, causes, secondsLeft, stopped, budget] = await Promise.all([
    batch.producers.length > 1 ? columnUsage(db, record) : null,
    hasEnded ? draftSummaries(db, [record]) : [],
    db.user.findUnique({ where: { id: record.createdById }, select: { name: true } }),
    record.sourceId ?? record.rerunOf ?? earlierBatch(db, record),
    causesOf(db, record),
    timeLeft(db, batch),
    hasEnded ? runIds(db, record, resumable) : null,
    readBudget(db, { scope: "batch", id }),
  ]);
  return {
    batch,
    createdBy: author?.name ?? "",
    referee: record.purpose === "referee",
    abandoned: batch.missing > 0 && batch.counts.cancelled >= batch.missing && record.closedAt === null,
    secondsLeft,
    resumable: stopped ? batch.missing + stopped.length : 0,
    budget,
    producers: batch.producers.map((column) => ({
      usage: usage ? usage(column) : batch.usage,
      drafts: drafts.find(isIn(column)) ?? null,
    })),
    causes,
    baselineId,
  };
}

async function earlierBatch(db: Transaction, { id, suiteId }: BatchRecord): Promise<string | null> {
  if (suiteId === null) return null;
  const earlier = await db.batch.findFirst({
    where: {
      suiteId,
      sourceId: null,
      rerunOf: null,
      id: { lt: id },
      runs: { some: { verdict: { in: ["passed", "failed"] } } },
    },
    select: { id: true },
    orderBy: { id: "desc" },
  });
  return earlier?.id ?? null;
}

async function causesOf(db: Transaction, record: BatchRecord): Promise<BatchDetail["causes"]> {
  const causes: BatchDetail["causes"] = [];
  const parts = await inSlices<BatchDetail["causes"][number]>(
    db,
    record,
    (slice) => Prisma.sql`
        SELECT r.verdict, r.cause, count(*) AS runs FROM ${results} r
        WHERE ${slice} AND (${hasResult("failed")} OR ${hasResult("inconclusive")}) AND r.cause IS NOT NULL GROUP BY 1, 2`,
  );
  for (const part of parts) {
    const same = causes.find(({ verdict, cause }) => verdict === part.verdict && cause === part.cause);
    if (same) same.runs += part.runs;
    else causes.push(part);
  }
  return causes.sort((a, b) => b.runs - a.runs);
}
