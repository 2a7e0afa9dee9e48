import { mergeTags, type Tags } from "@crosscheck/core/case/tags";
import { InputError } from "@crosscheck/core/input-error";
import type { Admission } from "@crosscheck/core/ledger/admit-call";
import type { CallEnd, CallStart } from "@crosscheck/core/ledger/call-events";
import type { Database } from "@crosscheck/db/database";
import { inPreparedTransaction, type Statements, withPrepared } from "@crosscheck/db/statements";
import { storable } from "@crosscheck/db/storable";
import { admitCalls, lockBudgets } from "./admissions";
import { silentSeconds } from "./budgets";
import { changeCalls } from "./change-calls";
import { endColumns, startColumns } from "./event-calls";
import { allTime } from "./sum-usage";

type End = Omit<CallEnd, "number">;

type Owned = Omit<CallStart, "number" | "draft"> & {
  projectId: string;
  personId: string;
  /** Booked once within the call's `source`. Start it with what it is the id of, such as `span:`. */
  externalId?: string;
  tags?: Tags;
  /** By default `live`. A `trial` is nobody's traffic. */
  purpose?: "trial";
};

/** A call that is about to be made. `traceParent` is the `traceId-spanId` that its request came with. */
export type OpenCall = Owned & { traceParent?: string };

/** A call without a run: one that has ended, or one that is about to be made. */
export type LiveCall = OpenCall | (Owned & { startedAt: Date; end: End });

export type LiveEnd = { id: string; end: End; responseId?: string; awaitsRun?: boolean };

/** Only `booked` has written anything. */
export type Booking =
  { type: "booked"; id: string } | { type: "duplicate" } | Exclude<Admission, { type: "start" }>;

const longestExternalId = 500;

/**
 * Books calls without a run in one transaction, and says for each what came of it. One that has ended counts in
 * its own month, whatever the budget. Another must fit its project's budget, and is pending until it is settled.
 */
export async function bookLiveCalls(database: Database, calls: LiveCall[]): Promise<Booking[]> {
  const entries = calls.map((call) => ({
    call,
    row: rowOf(call),
    ids: { run: null, batch: null, project: call.projectId },
    asked: null,
  }));
  const requests = entries.filter(({ call }) => !("end" in call));
  return inPreparedTransaction(database, async (tx) => {
    const admissions = await admitCalls(tx, await lockBudgets(tx, requests), requests);
    const rows = entries.flatMap((entry) =>
      (admissions.get(entry)?.type ?? "start") === "start" ? entry.row : [],
    );
    const added = await insertCalls(tx, rows, []);
    const booked = new Set(added.map(({ id }) => id));
    await changeCalls(
      tx,
      entries.flatMap(({ call, row: { id } }) =>
        "end" in call && booked.has(id) ? { id, ...endColumns(call.end) } : [],
      ),
    );
    return entries.map((entry): Booking => {
      const admission = admissions.get(entry);
      if (admission && admission.type !== "start") return admission;
      return booked.has(entry.row.id) ? { type: "booked", id: entry.row.id } : { type: "duplicate" };
    });
  });
}

/** `bookLiveCalls`, in one trip to the database where no budget applies. */
export async function openLiveCalls(
  database: Database,
  calls: Omit<OpenCall, "externalId">[],
): Promise<Booking[]> {
  const projects = calls.map(({ projectId }) => projectId);
  const rows = calls.map(rowOf);
  const added = await withPrepared(database, (db) => insertCalls(db, rows, projects));
  return added.length > 0 ? rows.map(({ id }) => ({ type: "booked", id })) : bookLiveCalls(database, calls);
}

/** Adds none if one of `unlimited` has a budget. In one order, so that two senders of the same calls cannot deadlock. */
function insertCalls(db: Statements, rows: object[], unlimited: string[]): Promise<{ id: string }[]> {
  return db.$queryRaw`
    INSERT INTO call (id, "externalId", "traceParent", "projectId", "personId", purpose, tags, role, stage, model, local,
      source, price, pricing, "costUsd", "heldUsd", "heldTokens", "startedAt")
    SELECT id, "externalId", "traceParent", "projectId", "personId", coalesce(purpose, 'live'), tags, role, stage, model, local,
      source, price, pricing, "costUsd", "heldUsd", "heldTokens", coalesce("startedAt", now())
    FROM jsonb_populate_recordset(NULL::call, ${JSON.stringify(rows)}::jsonb)
    WHERE NOT EXISTS (SELECT FROM budget WHERE budget.id = ANY(${unlimited}::uuid[]))
    ORDER BY "externalId", source, id
    ON CONFLICT (source, "externalId") WHERE "externalId" IS NOT NULL DO NOTHING RETURNING id::text`;
}

function rowOf(call: LiveCall): { id: string; [column: string]: unknown } {
  const { projectId, personId, externalId, purpose } = call;
  if (
    externalId !== undefined &&
    (!externalId || externalId.length > longestExternalId || storable(externalId) !== externalId)
  )
    throw new InputError(`A call's outside id must be plain text of 1 to ${longestExternalId} characters.`);
  const columns = {
    ...startColumns(call),
    projectId,
    personId,
    externalId,
    purpose,
    tags: mergeTags(call.tags),
  };
  if (!("end" in call)) return { ...columns, traceParent: call.traceParent };
  const time = call.startedAt.getTime();
  if (!(time >= allTime.from && time < allTime.to))
    throw new InputError("A call's time must lie in the years 1970 to 2200. Check its unit.");
  return { ...columns, startedAt: call.startedAt };
}

export function settleLiveCalls(database: Database, ends: LiveEnd[]): Promise<void> {
  const changes = ends.map(({ end, ...columns }) => ({ ...columns, ...endColumns(end) }));
  return inPreparedTransaction(database, (tx) => changeCalls(tx, changes));
}

/** Says that these calls are still under way, or that their runs are. */
export function keepLiveCallsAlive(database: Database, ids: string[]): Promise<void> {
  return inPreparedTransaction(
    database,
    (tx) => tx.$queryRaw`
    UPDATE call SET "aliveAt" = now() WHERE id = ANY(ARRAY(
      SELECT id FROM call WHERE id = ANY(${ids}::uuid[]) FOR NO KEY UPDATE SKIP LOCKED))`,
  );
}

/** Settles the calls of which nothing more is heard, as a crash leaves them. Their worst case stays held. */
export async function interruptLostCalls({ prisma }: Database): Promise<void> {
  const lost = await prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM call
    WHERE status = 'pending' AND "runId" IS NULL AND "aliveAt" < now() - make_interval(secs => ${silentSeconds})`;
  await changeCalls(
    prisma,
    lost.map(({ id }) => ({ id, status: "interrupted" })),
  );
}
