import { mergeTags, type Tags } from "@crosscheck/core/case/tags";
import { InputError } from "@crosscheck/core/input-error";
import type { Admission } from "@crosscheck/core/ledger/admit-call";
import type { CallEnd, CallStart } from "@crosscheck/core/ledger/call-events";
import type { Database } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { admitCalls, lockBudgets } from "./admissions";
import { silentSeconds } from "./budgets";
import { changeCalls } from "./change-calls";
import { endColumns, startColumns } from "./event-calls";
import { allTime } from "./sum-usage";

type End = Omit<CallEnd, "number">;

/** A call without a run: one that has ended, or one that is about to be made and may last for `timeoutMs`. */
export type LiveCall = Omit<CallStart, "number" | "draft"> & {
  projectId: string;
  personId: string;
  /** Booked once within the call's `source`. Start it with what it is the id of, such as `span:`. */
  externalId?: string;
  tags?: Tags;
} & ({ startedAt: Date; end: End } | { timeoutMs: number });

/** Only `booked` has written anything. */
export type Booking =
  { type: "booked"; id: string } | { type: "duplicate" } | Exclude<Admission, { type: "start" }>;

const longestExternalId = 500;

/**
 * Books calls without a run in one transaction, and says for each what came of it. One that has ended counts in
 * its own month, whatever the budget. Another must fit its project's budget, and is pending until `settleLiveCall`.
 */
export async function bookLiveCalls({ prisma }: Database, calls: LiveCall[]): Promise<Booking[]> {
  const entries = calls.map((call) => ({
    call,
    row: rowOf(call),
    ids: { run: null, batch: null, project: call.projectId },
    asked: null,
  }));
  const requests = entries.filter(({ call }) => !("end" in call));
  return prisma.$transaction(async (tx) => {
    const admissions = await admitCalls(tx, await lockBudgets(tx, requests), requests);
    const rows = entries.flatMap((entry) =>
      (admissions.get(entry)?.type ?? "start") === "start" ? entry.row : [],
    );
    // In one order, so that two senders of the same calls cannot deadlock.
    const added = await tx.$queryRaw<{ id: string }[]>`
      INSERT INTO call (id, "externalId", "projectId", "personId", purpose, tags, role, stage, model, local, source,
        price, pricing, "costUsd", "heldUsd", "heldTokens", "startedAt", "aliveAt")
      SELECT id, "externalId", "projectId", "personId", 'live', tags, role, stage, model, local, source,
        price, pricing, "costUsd", "heldUsd", "heldTokens", coalesce("startedAt", now()),
        now() + (fields->>'timeoutMs')::float8 * interval '1 millisecond'
      FROM jsonb_array_elements(${JSON.stringify(rows)}::jsonb) fields, jsonb_populate_record(NULL::call, fields)
      ORDER BY "externalId", source, id
      ON CONFLICT (source, "externalId") WHERE "externalId" IS NOT NULL DO NOTHING RETURNING id`;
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

function rowOf(call: LiveCall): { id: string; [column: string]: unknown } {
  const { projectId, personId, externalId } = call;
  if (
    externalId !== undefined &&
    (!externalId || externalId.length > longestExternalId || storable(externalId) !== externalId)
  )
    throw new InputError(`A call's outside id must be plain text of 1 to ${longestExternalId} characters.`);
  const columns = { ...startColumns(call), projectId, personId, externalId, tags: mergeTags(call.tags) };
  if (!("end" in call)) return { ...columns, timeoutMs: call.timeoutMs };
  const time = call.startedAt.getTime();
  if (!(time >= allTime.from && time < allTime.to))
    throw new InputError("A call's time must lie in the years 1970 to 2200. Check its unit.");
  return { ...columns, startedAt: call.startedAt, timeoutMs: 0 };
}

export function settleLiveCall({ prisma }: Database, id: string, end: End): Promise<void> {
  return changeCalls(prisma, [{ id, ...endColumns(end) }]);
}

/** Settles the calls whose time is up, as a crash leaves them. Their worst case stays held. */
export async function interruptLostCalls({ prisma }: Database): Promise<void> {
  const lost = await prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM call
    WHERE status = 'pending' AND "runId" IS NULL AND "aliveAt" < now() - make_interval(secs => ${silentSeconds})`;
  await changeCalls(
    prisma,
    lost.map(({ id }) => ({ id, status: "interrupted" })),
  );
}
