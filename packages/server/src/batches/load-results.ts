import type { Column } from "@crosscheck/core/batches/column";
import type { ResultRow } from "@crosscheck/core/batches/result-row";
import type { RunStatus } from "@crosscheck/core/run/run";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { taskHashColumn } from "./task-hash";

/**
 * Runs with the attempt that counts for their batch: the first that was neither cut short nor retried, or
 * else the latest. So resuming completes a result, and a person's help after a verdict changes no figure.
 */
export const results: Prisma.Sql = Prisma.sql`(
  SELECT r.id, r."batchId", r."caseId", r.position, r.producer, r.variant, r.repeat, r.scale, r.title,
    coalesce(f.number, r.attempt) = r.attempt AS latest, coalesce(f.number, r.attempt) AS attempt, coalesce(f.status, r.status) AS status,
    coalesce(f.verdict, r.verdict) AS verdict, coalesce(f.reason, r.reason) AS reason,
    CASE WHEN f.number IS NULL THEN r.score ELSE f.score END AS score,
    CASE WHEN f.number IS NULL THEN r.cause ELSE f.cause END AS cause
  FROM run r LEFT JOIN LATERAL (
    SELECT * FROM attempt a
    WHERE r.attempt > 1 AND a."runId" = r.id AND a.verdict IS NOT NULL
      AND NOT EXISTS (SELECT FROM event WHERE ("runId", attempt, type) = (r.id, a.number, 'faulted') OFFSET 0)
      AND (a.verdict <> 'inconclusive'
        OR EXISTS (SELECT FROM event WHERE ("runId", attempt, type) = (r.id, a.number + 1, 'sent-back') OFFSET 0))
    ORDER BY a.number LIMIT 1
  ) f ON true
)`;

export interface StoredResult extends ResultRow {
  status: RunStatus;
  /** The case's place in its batch. */
  position: number;
}

/** The embedded database answers one statement at a time, so a large batch is read in slices. */
const sliceRuns = 2500;

/** Reads a batch a range of cases at a time. `query` gets the condition on `r` that selects one. */
export async function inSlices<Row>(
  db: Transaction,
  batch: { id: string; placed: number },
  query: (slice: Prisma.Sql) => Prisma.Sql,
): Promise<Row[]> {
  const read = (slice: Prisma.Sql): Promise<Row[]> => queryJson(db, query(slice));
  const own = Prisma.sql`r."batchId" = ${batch.id}::uuid`;
  if (batch.placed <= sliceRuns) return read(own);
  const [last] = await db.$queryRaw<{ position: number }[]>`
    SELECT position FROM run r WHERE ${own} ORDER BY position DESC LIMIT 1`;
  const cases = (last?.position ?? 0) + 1;
  const step = Math.ceil((cases * sliceRuns) / batch.placed);
  const slices: Row[][] = [];
  for (let from = 0; from < cases; from += step)
    slices.push(await read(Prisma.sql`${own} AND r.position >= ${from} AND r.position < ${from + step}`));
  return slices.flat();
}

/** The rows of a query as one JSON value, which is several times quicker to fetch than as rows. */
export async function queryJson<Row>(db: Transaction, query: Prisma.Sql): Promise<Row[]> {
  const [answer] = await db.$queryRaw<{ rows: string | null }[]>`
    SELECT json_agg(q)::text AS rows FROM (${query}) q`;
  return JSON.parse(answer?.rows ?? "[]");
}

/** Further conditions on `r`, as `isIn` makes them. */
export function inColumns({ producer, variant }: Partial<Column>): Prisma.Sql {
  return Prisma.sql`
    ${producer === undefined ? Prisma.empty : Prisma.sql`AND r.producer IS NOT DISTINCT FROM ${producer}`}
    ${variant === undefined ? Prisma.empty : Prisma.sql`AND r.variant IS NOT DISTINCT FROM ${variant}`}`;
}

export const resultColumns: Prisma.Sql = Prisma.sql`
  r."caseId", r.position, r.producer, r.variant, r.status, r.status = 'cancelled' AS cancelled, r.verdict, r.cause, r.score, r.scale`;

/** A later draft is made only when the first has failed. A stored draft that is checked again may be any. */
export function firstPassedIn(batchId: string): Prisma.Sql {
  return Prisma.sql`
    CASE WHEN (SELECT "sourceId" FROM batch WHERE id = ${batchId}::uuid) IS NOT NULL OR r.verdict IS NULL THEN NULL
      WHEN r.verdict <> 'passed' THEN false
      ELSE (SELECT draft = 1 FROM attempt WHERE ("runId", number) = (r.id, r.attempt)) END AS "firstPassed"`;
}

export function taskHashIf(wanted: boolean): Prisma.Sql {
  return wanted ? Prisma.raw(`, ${taskHashColumn}`) : Prisma.empty;
}

/** In the order of the cases. */
export function loadResults(
  db: Transaction,
  batch: { id: string; placed: number },
  hashed = false,
): Promise<StoredResult[]> {
  return inSlices(
    db,
    batch,
    (slice) =>
      Prisma.sql`SELECT ${resultColumns}, ${firstPassedIn(batch.id)} ${taskHashIf(hashed)} FROM ${results} r WHERE ${slice} ORDER BY r.position`,
  );
}
