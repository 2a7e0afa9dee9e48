import { type Amount, addAmounts, formatBudget, nothing } from "@crosscheck/core/ledger/budget";
import { plural } from "@crosscheck/core/text/format";
import { validate as isUuid } from "uuid";
import { type Actor, requireRole } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { changeCalls } from "./change-calls";
import { held } from "./rollups";

/** Each step is a transaction with its own entry in the log, so that runs go on between them. */
const stepSize = 5000;

/**
 * Gives back what the settled calls without counts hold of a run, a batch or a project's month. A call is
 * released under all of its budgets, and its usage stays unknown.
 */
export async function releaseHolds(
  { database }: Services,
  actor: Actor,
  id: string,
): Promise<{ calls: number }> {
  requireRole(actor, "admin", "release what a budget holds");
  if (!isUuid(id)) throw new Refusal(404, "There is no run, batch or project with that id.");
  for (let calls = 0; ; ) {
    const released = await database.prisma.$transaction(async (tx) => {
      const rows = await tx.$queryRaw<(Amount & { id: string })[]>`
        SELECT id, trim_scale(${held.usd})::text AS usd, (${held.tokens})::float8 AS tokens FROM call c
        WHERE (c."projectId" = ${id}::uuid AND c."startedAt" >= date_trunc('month', now(), 'UTC') OR ${id}::uuid IN (c."batchId", c."runId"))
          AND status <> 'pending' AND (${held.usd} > 0 OR ${held.tokens} > 0)
        ORDER BY id LIMIT ${stepSize} FOR NO KEY UPDATE`;
      if (rows.length === 0) return 0;
      const sum = formatBudget(rows.reduce<Amount>(addAmounts, nothing));
      await logAction(
        tx,
        actor,
        "Released a budget's holds",
        `${sum}, held for ${plural(rows.length, "call")}`,
      );
      await changeCalls(
        tx,
        rows.map((row) => ({ id: row.id, heldUsd: null, heldTokens: null })),
      );
      return rows.length;
    });
    calls += released;
    if (released < stepSize) return { calls };
  }
}
