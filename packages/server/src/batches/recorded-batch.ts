import type { GitState } from "@crosscheck/core/batches/git-state";
import { InputError } from "@crosscheck/core/input-error";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { type Actor, requireRole } from "../platform/actor";
import { idempotencyOf } from "../platform/idempotency";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import type { NewRun } from "../runs/queue-runs";
import { type BatchRecord, batchLimits, findBatch, storeBatch } from "./batch-record";
import { type Batch, getBatch } from "./get-batch";

export interface RecordedBatch {
  name: string;
  suite?: { id: string; version: number } | null;
  projectId: string;
  producers: string[];
  variants?: string[];
  git?: GitState | null;
  judge: string | null;
  repeats: number;
  /** How many runs will arrive. */
  size: number;
}

export interface Place {
  caseId: string;
  /** The case's place in its suite, from 0. */
  position: number;
  producer: string | null;
  variant?: string;
  /** From 1. */
  repeat: number;
}

/** Opens a batch whose runs are made elsewhere. */
export async function openRecordedBatch(
  { database }: Services,
  actor: Actor,
  request: RecordedBatch,
  key: string | null = null,
): Promise<{ id: string }> {
  requireRole(actor, "member", "record batches");
  const { name, suite, projectId, producers, variants, git, judge, repeats, size } = request;
  const batch = {
    name,
    projectId,
    producers,
    variants,
    git: git ?? undefined,
    judge,
    repeats,
    size,
    recorded: true,
  };
  const from = { suiteId: suite?.id, suiteVersion: suite?.version };
  const { id } = await storeBatch(database.prisma, actor, { ...batch, ...from }, idempotencyOf(key, request));
  return { id };
}

/** Takes a place for a run that the same transaction stores, and gives the fields that its row needs. */
export async function placeInBatch(
  tx: Transaction,
  actor: Actor,
  batchId: string,
  { caseId, position, producer, variant, repeat }: Place,
): Promise<Pick<NewRun, "batchId" | "projectId" | "caseId" | "position" | "repeat">> {
  const batch = await findOwn(tx, actor, batchId);
  if (producer !== null && !batch.producers.includes(producer))
    throw new InputError(`The batch was not opened for the producer ${producer}.`);
  if (variant !== undefined && !batch.variants.includes(variant))
    throw new InputError(`The batch was not opened for the variant "${variant}".`);
  if (position < 0 || position >= batchLimits.runs || repeat < 1 || repeat > batch.repeats)
    throw new InputError(`The batch has no place for repeat ${repeat} of case ${position + 1}.`);
  // The update locks the batch, so of two runs for one place the second sees the first.
  const { count } = await tx.batch.updateMany({
    where: { id: batchId, closedAt: null, placed: { lt: batch.size } },
    data: { placed: { increment: 1 }, placedAt: new Date() },
  });
  if (count === 0) throw new Refusal(409, "The batch is closed or has all its runs, so it takes no more.");
  if (
    await tx.run.findFirst({
      where: { batchId, position, producer, variant: variant ?? null, repeat },
      select: { id: true },
    })
  )
    throw new Refusal(409, "The batch has that run already.");
  return { batchId, projectId: batch.projectId, caseId: storable(caseId), position, repeat };
}

/** Says that no more runs will come. Those that did not then count as cancelled. */
export async function closeRecordedBatch(services: Services, actor: Actor, id: string): Promise<Batch> {
  const { prisma } = services.database;
  await findOwn(prisma, actor, id);
  await prisma.batch.updateMany({ where: { id, closedAt: null }, data: { closedAt: new Date() } });
  return getBatch(services, id);
}

async function findOwn(db: Transaction, actor: Actor, id: string): Promise<BatchRecord> {
  requireRole(actor, "member", "record batches");
  const batch = await findBatch(db, id);
  if (!batch.recorded)
    throw new Refusal(409, "The server runs this batch itself, so it takes no other runs.");
  if (batch.createdById !== actor.id)
    throw new Refusal(403, "Only who opened a batch may record runs in it.");
  return batch;
}
