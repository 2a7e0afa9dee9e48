import type { Admission } from "@crosscheck/core/ledger/admit-call";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import { Prisma } from "@crosscheck/db/database";
import { inPreparedTransaction, type Statements, together } from "@crosscheck/db/statements";
import { admitCalls, type CallRequest, lockBudgets } from "../ledger/admissions";
import type { EventBatch } from "../platform/event-batch";
import type { AttemptKey, Job } from "../platform/queue";
import type { Services } from "../platform/services";
import { appendEvents } from "../runs/append-events";

type Lease = AttemptKey & Pick<Job, "lease">;

/** With `request`, the start of that call follows the events if its budgets admit it. */
export type LeasedBatch = EventBatch & Lease & { request?: CallRequest };

export interface Committed {
  /** False when the attempt is no longer this worker's, and nothing was stored. */
  held: boolean;
  admission: Admission | null;
}

export type Commit = (batch: LeasedBatch) => Promise<Committed>;

export interface LeasedAttempt {
  job: Job;
  spec: RunSpec;
  projectId: string;
  batchId: string | null;
  purpose: string;
  /** The attempt has no events yet, so there are none to load. */
  fresh: boolean;
}

/** The leases as a table `j`. */
function tableOf(leases: Lease[]): Prisma.Sql {
  const rows = leases.map(({ runId, attempt, lease }) => ({ runId, attempt, lease }));
  return Prisma.sql`json_to_recordset(${JSON.stringify(rows)}::json) AS j("runId" uuid, attempt int, lease int)`;
}

const anyRunOf = (leases: Lease[]): Prisma.Sql =>
  Prisma.sql`ANY(${leases.map(({ runId }) => runId)}::uuid[])`;

/** Joins an attempt `a` to `j`. The list of ids lets any plan find the rows by key. */
const matches = (leases: Lease[]): Prisma.Sql =>
  Prisma.sql`(a."runId", a.number) = (j."runId", j.attempt) AND a."runId" = ${anyRunOf(leases)}`;

export function sameLease(a: Lease, b: Lease): boolean {
  return a.runId === b.runId && a.attempt === b.attempt && a.lease === b.lease;
}

/**
 * Takes over the jobs' attempts in one statement. One that has ended, or has a newer owner, is left out.
 * They stay queued, since a worker takes more than it can start.
 */
export async function leaseAttempts(db: Statements, jobs: Job[]): Promise<LeasedAttempt[]> {
  const rows = await db.$queryRaw<(Lease & Omit<LeasedAttempt, "job" | "spec"> & { spec: string })[]>`
    WITH leased AS (
      UPDATE attempt a SET lease = j.lease, "startedAt" = coalesce(a."startedAt", now())
      FROM ${tableOf(jobs)} WHERE ${matches(jobs)} AND a.lease < j.lease AND a.status IN ('queued', 'running')
      RETURNING a."runId", a.number, a.lease
    )
    SELECT c."runId"::text, c.number AS attempt, c.lease, r.spec, r."projectId"::text, r."batchId"::text, r.purpose::text,
      c.lease = 0 AND NOT EXISTS (SELECT FROM event e WHERE (e."runId", e.attempt) = (c."runId", c.number)) AS fresh
    FROM leased c JOIN run r ON r.id = c."runId" AND r.id = ${anyRunOf(jobs)}`;
  return jobs.flatMap((job) =>
    rows
      .filter((row) => sameLease(row, job))
      .map(({ spec, projectId, batchId, purpose, fresh }) => ({
        job,
        spec: storedSpec(spec),
        projectId,
        batchId,
        purpose,
        fresh,
      })),
  );
}

/** Which of the leases still hold. In a transaction, they then hold until it ends. */
export function heldLeases(db: Statements, leases: Lease[]): Promise<(Lease & { queued: boolean })[]> {
  return db.$queryRaw`
    SELECT a."runId"::text, a.number AS attempt, a.lease, a.status = 'queued' AS queued
    FROM attempt a JOIN ${tableOf(leases)} ON ${matches(leases)} AND a.lease = j.lease
    WHERE a.status IN ('queued', 'running') ORDER BY a."runId" FOR NO KEY UPDATE OF a`;
}

async function markRunning(db: Statements, leases: Lease[]): Promise<void> {
  if (leases.length === 0) return;
  await db.$queryRaw`
    WITH started AS (
      UPDATE attempt a SET status = 'running' FROM ${tableOf(leases)} WHERE ${matches(leases)} AND a.status = 'queued' RETURNING a."runId"
    )
    UPDATE run r SET status = 'running' FROM started s WHERE r.id = s."runId" AND r.id = ${anyRunOf(leases)}`;
}

/** Stores in one transaction the batches whose leases hold, and says for each what came of it. */
export async function commitBatches(services: Services, batches: LeasedBatch[]): Promise<Committed[]> {
  const { database, notices } = services;
  const { results, entered } = await inPreparedTransaction(database, async (tx) => {
    const requestsOf = (some: LeasedBatch[]): CallRequest[] => some.flatMap(({ request }) => request ?? []);
    const [held, limits] = await together(tx, [
      () => heldLeases(tx, batches),
      () => lockBudgets(tx, requestsOf(batches)),
    ]);
    const owned = batches.filter((batch) => held.some((lease) => sameLease(lease, batch)));
    // A budget must see the calls that these events settle. Without one, they are stored with the starts.
    const early = limits.size > 0;
    const enteredEarly = early ? await appendEvents(services, tx, owned) : 0;
    const admissions = await admitCalls(tx, limits, requestsOf(owned));
    const admissionOf = ({ request }: LeasedBatch): Admission | null =>
      (request && admissions.get(request)) ?? null;
    const rest = owned.map((batch): EventBatch => {
      const { sequence, events, request } = batch;
      const start =
        request && admissionOf(batch)?.type === "start"
          ? [{ type: "call-started", call: request.call } as const]
          : [];
      return early
        ? { ...batch, sequence: sequence + events.length, events: start }
        : { ...batch, events: [...events, ...start] };
    });
    // An attempt is running from its first call or draft.
    const starting = owned.filter(
      (batch) =>
        held.some((lease) => lease.queued && sameLease(lease, batch)) &&
        batch.events.at(-1)?.type !== "ended" &&
        (admissionOf(batch)?.type === "start" || batch.events.some(({ type }) => type === "drafted")),
    );
    const [, enteredLate] = await together(tx, [
      () => markRunning(tx, starting),
      () => appendEvents(services, tx, rest),
    ]);
    return {
      entered: enteredEarly + enteredLate,
      results: batches.map((batch) => ({ held: owned.includes(batch), admission: admissionOf(batch) })),
    };
  });
  if (entered > 0) notices.publish({ type: "entered" });
  for (const [index, { runId, events }] of batches.entries()) {
    const result = results[index];
    if (result?.held && (events.length > 0 || result.admission?.type === "start"))
      notices.publish({ type: "changed", runId });
  }
  return results;
}
