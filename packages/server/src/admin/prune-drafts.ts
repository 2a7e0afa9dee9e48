import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { plural } from "@crosscheck/core/text/format";
import { type Database, Prisma, type Transaction } from "@crosscheck/db/database";
import { NIL } from "uuid";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { logAction } from "../team/audit-log";
import { findBulk, removeBulk } from "./run-bulk";

export interface PruneReport {
  dryRun: boolean;
  /** Runs that ended before this are old. */
  before: string;
  runs: number;
  /** Of text, before the database compresses it. */
  bytes: number;
  /** Old runs that were passed over, because they have an open review item. */
  inReview: number;
}

const daysRule = "Give the age as a whole number of days, from 0 to 36,500.";

const requestSchema = z.object({
  days: z.int(daysRule).min(0, daysRule).max(36_500, daysRule),
  dryRun: z.boolean().default(false),
});

/** The most that one transaction takes on. The embedded database serves nobody else meanwhile. */
const slice = { runs: 200, specBytes: 4_000_000 };

interface OldRun {
  id: string;
  inReview: boolean;
  specBytes: number;
}

/** Removes the text of old runs' drafts. A null actor is someone at the server's command line. */
export async function pruneDrafts(
  { prisma }: Database,
  actor: Actor | null,
  input: z.input<typeof requestSchema>,
): Promise<PruneReport> {
  if (actor) requireRole(actor, "admin", "prune drafts");
  const { days, dryRun } = parseInput(requestSchema, input);
  const before = new Date(Date.now() - days * 86_400_000);
  const report = { dryRun, before: before.toISOString(), runs: 0, bytes: 0, inReview: 0 };
  let entry: string | undefined;
  for await (const ids of slices(prisma, before)) {
    await prisma.$transaction(async (tx) => {
      const old = await stillOld(tx, dryRun ? ids : await lockRuns(tx, ids), before);
      const bulk = await findBulk(
        tx,
        old.flatMap(({ id, inReview }) => (inReview ? [] : id)),
      );
      report.inReview += old.filter(({ inReview }) => inReview).length;
      report.runs += bulk.runIds.length;
      report.bytes += bulk.bytes;
      if (dryRun || bulk.runIds.length === 0) return;
      await removeBulk(tx, bulk);
      // One entry, which is true at every commit, so that pruning that is cut short is on record too.
      const detail = `${plural(report.runs, "run")} older than ${plural(days, "day")}, ${plural(report.bytes, "byte")}`;
      if (entry) await tx.auditEntry.updateMany({ where: { id: entry }, data: { detail } });
      else entry = await logAction(tx, actor, "Pruned drafts", detail);
    });
    await yieldToEventLoop();
  }
  return report;
}

async function* slices(db: Transaction, before: Date): AsyncGenerator<string[]> {
  for (let after: string = NIL; ; ) {
    const runs = await oldRuns(db, before, Prisma.sql`r.id > ${after}::uuid`);
    let bytes = 0;
    const ids = runs.flatMap(({ id, specBytes }, index) => {
      bytes += specBytes;
      return index === 0 || bytes <= slice.specBytes ? id : [];
    });
    const last = ids.at(-1);
    if (!last) return;
    yield ids;
    after = last;
  }
}

/** A run that somebody is resuming, reviewing or pruning at this moment is left to them. */
async function lockRuns(tx: Transaction, ids: string[]): Promise<string[]> {
  const locked = await tx.$queryRaw<{ id: string }[]>`
    SELECT id::text FROM run WHERE id = ANY(${ids}::uuid[]) FOR NO KEY UPDATE SKIP LOCKED`;
  return locked.map(({ id }) => id);
}

/** Asked after the lock, in a statement of its own, so that it sees a send-back or a reopening that came first. */
function stillOld(tx: Transaction, ids: string[], before: Date): Promise<OldRun[]> {
  return oldRuns(tx, before, Prisma.sql`r.id = ANY(${ids}::uuid[])`);
}

/** `endedAt` is null while a run is unfinished. A batch whose drafts are being copied into another keeps them. */
function oldRuns(db: Transaction, before: Date, among: Prisma.Sql): Promise<OldRun[]> {
  return db.$queryRaw`
    SELECT r.id::text, octet_length(r.spec) AS "specBytes",
      EXISTS (SELECT FROM review_item WHERE "runId" = r.id AND outcome IS NULL OFFSET 0) AS "inReview"
    FROM run r
    WHERE ${among} AND r."prunedAt" IS NULL AND r."createdAt" <= ${before}
      AND (SELECT "endedAt" FROM attempt WHERE ("runId", number) = (r.id, r.attempt)) <= ${before}
      AND NOT EXISTS (SELECT FROM batch WHERE "sourceId" = r."batchId" AND placed < size AND "closedAt" IS NULL
        AND "placedAt" > now() - interval '1 minute')
    ORDER BY r.id LIMIT ${slice.runs}`;
}
