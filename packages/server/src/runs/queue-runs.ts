import { scaleOf } from "@crosscheck/core/batches/scale-of";
import { hasDemands } from "@crosscheck/core/case/plan";
import { plannerDue } from "@crosscheck/core/planner/open-clauses";
import { packSpec } from "@crosscheck/core/run/pack-spec";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { excerpt } from "@crosscheck/core/text/format";
import type { Prisma } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import { storable } from "@crosscheck/db/storable";
import { v7 as uuid } from "uuid";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";

export interface NewRun
  extends Pick<
    Prisma.RunCreateManyInput,
    | "projectId"
    | "purpose"
    | "batchId"
    | "position"
    | "repeat"
    | "idempotencyKey"
    | "requestHash"
    | "externalId"
    | "pattern"
  > {
  spec: RunSpec;
  caseId: string | null;
  /** For work that was done earlier, elsewhere. */
  createdAt?: Date;
}

type Derived =
  | "id"
  | "title"
  | "task"
  | "spec"
  | "producer"
  | "variant"
  | "judge"
  | "planner"
  | "scale"
  | "hasDemands"
  | "tags"
  | "createdById";

export type RunRow = Omit<NewRun, "spec"> & Pick<Prisma.RunCreateManyInput, Derived> & { createdAt: Date };

export function runRow(actor: Pick<Actor, "id">, { spec, caseId, createdAt, ...rest }: NewRun): RunRow {
  return {
    id: uuid(createdAt && { msecs: createdAt.getTime() }),
    caseId: storable(caseId),
    title: storable(excerpt(spec.task, 200)),
    task: storable(spec.task),
    spec: packSpec(spec),
    producer: spec.producer,
    variant: spec.variant,
    judge: spec.judge,
    planner: plannerDue(spec),
    scale: storable(scaleOf(spec)),
    hasDemands: hasDemands(spec),
    tags: spec.tags,
    createdById: actor.id,
    createdAt: createdAt ?? new Date(),
    ...rest,
  };
}

/**
 * Stores runs with their first attempts and their jobs. False when an idempotency key was taken, and then
 * nothing is queued. The caller publishes `queued` once the transaction has committed. `bulk` is the size
 * of the whole that the rows are part of: the larger, the later they run.
 */
export async function queueRuns(
  { queues }: Services,
  tx: Statements,
  rows: RunRow[],
  bulk: number = rows.length,
): Promise<boolean> {
  if ((await insertRuns(tx, rows)).length < rows.length) return false;
  await queues.attempts.add(
    tx,
    rows.map(({ id }) => ({ runId: id, attempt: 1 })),
    bulk,
  );
  return true;
}

/** Stores runs with their first attempts, and gives the ids of those that were new. */
export async function insertRuns(tx: Statements, rows: RunRow[]): Promise<string[]> {
  // One JSON parameter, because Prisma takes longer to compile a long `createMany` than the database to run it.
  const stored = await tx.$queryRaw<{ id: string }[]>`
    WITH runs AS (
      INSERT INTO run (id, "projectId", purpose, "batchId", "caseId", position, repeat, title, task, spec, producer, variant, judge,
        planner, scale, "hasDemands", tags, "createdById", "createdAt", "idempotencyKey", "requestHash", pattern)
      SELECT id, "projectId", coalesce(purpose, 'work'), "batchId", "caseId", position, repeat, title, task, spec, producer, variant, judge,
        planner, scale, "hasDemands", tags, "createdById", "createdAt", "idempotencyKey", "requestHash", pattern
      FROM json_populate_recordset(NULL::run, ${JSON.stringify(rows)}::json)
      ON CONFLICT DO NOTHING RETURNING id
    )
    INSERT INTO attempt ("runId", number) SELECT id, 1 FROM runs RETURNING "runId"::text AS id`;
  return stored.map(({ id }) => id);
}
