import type { CallEnd, CallStart } from "@crosscheck/core/ledger/call-events";
import { isFree } from "@crosscheck/core/ledger/price";
import type { Transaction } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import { storable } from "@crosscheck/db/storable";
import { v7 as uuid } from "uuid";
import { priceColumns } from "../models/price-columns";
import { type EventBatch, fromEvents } from "../platform/event-batch";
import type { CallChange, CallColumns } from "./change-calls";

/** The columns that a call has from its start, with a run or without. */
export function startColumns(call: Omit<CallStart, "number" | "draft">): CallColumns & { id: string } {
  const columns = {
    id: uuid(),
    role: call.role,
    stage: call.stage,
    model: storable(call.model),
    local: call.local ?? call.model.startsWith("ollama/"),
    source: call.source ?? "provider",
    costUsd: isFree(call.price) ? "0" : null,
    heldUsd: call.worstCase?.usd,
    heldTokens: call.worstCase?.tokens,
  };
  return { ...columns, ...priceColumns(call.price) };
}

/** Gives the calls that these events start their rows in the ledger. */
export async function openCalls(tx: Statements, batches: EventBatch[]): Promise<void> {
  const rows = fromEvents(
    batches,
    (event) =>
      event.type === "call-started" && {
        ...startColumns(event.call),
        number: event.call.number,
        draft: event.call.draft,
      },
  );
  if (rows.length === 0) return;
  await tx.$queryRaw`
    INSERT INTO call (id, "runId", attempt, number, "projectId", "personId", "batchId", purpose, tags, role, stage, draft, model,
      local, source, price, pricing, "costUsd", "heldUsd", "heldTokens")
    SELECT c.id, c."runId", c.attempt, c.number, r."projectId", r."createdById", r."batchId", r.purpose, r.tags, c.role, c.stage, c.draft, c.model,
      c.local, c.source, c.price, c.pricing, c."costUsd", c."heldUsd", c."heldTokens"
    FROM jsonb_populate_recordset(NULL::call, ${JSON.stringify(rows)}::jsonb) c,
      LATERAL (SELECT "projectId", "createdById", "batchId", purpose, tags FROM run WHERE id = c."runId" LIMIT 1) r`;
}

export function settlementsOf(batches: EventBatch[]): CallChange[] {
  return fromEvents(
    batches,
    (event) => event.type === "call-ended" && { ...endColumns(event.call), number: event.call.number },
  );
}

export function endColumns(call: Omit<CallEnd, "number">): CallColumns {
  const { status, usage, rawUsage, costUsd, durationMs, error, refused } = call;
  return {
    status,
    ...usage,
    rawUsage: rawUsage && JSON.stringify(rawUsage),
    durationMs,
    error: storable(error),
    // A free call has had its cost of 0 from the start.
    ...(costUsd !== null && { costUsd }),
    ...(refused && { heldUsd: null, heldTokens: null }),
  };
}

/**
 * What became of the drafts that the calls of ending runs bought. It covers earlier attempts too, since
 * resuming or sending back changes what a run delivers. A plan serves every draft, so it is never thrown away.
 */
export async function outcomesOf(tx: Statements, batches: EventBatch[]): Promise<CallChange[]> {
  const ended = fromEvents(
    batches,
    (event) => event.type === "ended" && { verdict: event.ending.verdict, draft: event.ending.draft },
  );
  if (ended.length === 0) return [];
  return tx.$queryRaw`
    SELECT e."runId"::text, c.attempt, c.number, c.discarded, c.passed
    FROM jsonb_to_recordset(${JSON.stringify(ended)}::jsonb) AS e("runId" uuid, verdict text, draft int), LATERAL (
      SELECT attempt, number, discarded AS "wasDiscarded", passed AS "wasPassed",
        role <> 'planner' AND (superseded OR draft IS DISTINCT FROM e.draft) AS discarded,
        e.verdict IS NOT DISTINCT FROM 'passed' AND row_number() OVER (ORDER BY attempt DESC, number DESC) = 1 AS passed
      FROM call WHERE "runId" = e."runId" AND purpose = 'work') c
    WHERE (c.discarded, c.passed) <> (c."wasDiscarded", c."wasPassed")`;
}

/** For runs whose next attempt starts again at draft 1, so that none of their calls so far wrote what they deliver. */
export async function supersedeCalls(tx: Transaction, runIds: string[]): Promise<void> {
  await tx.call.updateMany({ where: { runId: { in: runIds } }, data: { superseded: true } });
}
