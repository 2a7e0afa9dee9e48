import { type Amount, addAmounts, formatBudget, nothing } from "@crosscheck/core/ledger/budget";
import { formatPrice } from "@crosscheck/core/ledger/format-price";
import { formatCostTotal } from "@crosscheck/core/ledger/format-usage";
import { costOf, hourWritesIn, type Price } from "@crosscheck/core/ledger/price";
import { totalsOf } from "@crosscheck/core/ledger/totals";
import type { Usage } from "@crosscheck/core/models/model";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { plural } from "@crosscheck/core/text/format";
import type { Transaction } from "@crosscheck/db/database";
import { validate as isUuid, NIL } from "uuid";
import { z } from "zod";
import { priceColumns } from "../models/price-columns";
import { loadPriceBook } from "../models/prices";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";
import { changeCalls } from "./change-calls";
import { held } from "./rollups";

/** Each step is a transaction with its own entry in the log, so that runs go on between them. */
const stepSize = 5000;

const requestSchema = z.object({ model: modelIdSchema });

/** Gives a model's settled, unpriced calls the price that it has now. A call that has a price is never touched. */
export async function priceEarlierCalls(
  services: Services,
  actor: Actor,
  input: z.input<typeof requestSchema>,
): Promise<{ calls: number }> {
  requireRole(actor, "admin", "price earlier calls");
  const { model } = parseInput(requestSchema, input);
  const price = await (await loadPriceBook(services))({ id: model });
  if (!price) throw new Refusal(409, `${model} has no price yet. Set one first.`);
  for (let calls = 0, after: string = NIL; ; ) {
    const ids = await services.database.prisma.$transaction((tx) =>
      priceStep(tx, actor, model, price, after),
    );
    calls += ids.length;
    const last = ids[stepSize - 1];
    if (!last) return { calls };
    after = last;
  }
}

async function priceStep(
  tx: Transaction,
  actor: Actor,
  model: string,
  price: Price,
  after: string,
): Promise<string[]> {
  const rows = await tx.$queryRaw<
    (Usage & { id: string; durationMs: number | null; rawUsage: string | null })[]
  >`
    SELECT id, "inputTokens", "outputTokens", "cachedTokens", "cacheWriteTokens", "reasoningTokens", "durationMs", "rawUsage"
    FROM call WHERE id > ${after}::uuid AND model = ${model} AND pricing = 'unpriced' AND status <> 'pending'
    ORDER BY id LIMIT ${stepSize} FOR NO KEY UPDATE`;
  if (rows.length === 0) return [];
  const changes = rows.map(({ rawUsage, ...row }) => ({
    ...row,
    ...priceColumns(price),
    costUsd: costOf({ ...row, ...hourWritesIn(rawUsage) }, price, row.durationMs),
  }));
  const detail = `${model}: ${plural(rows.length, "call")} at ${formatPrice(price)}, in all ${formatCostTotal(totalsOf(changes))}`;
  await logAction(tx, actor, "Priced earlier calls", detail);
  await changeCalls(tx, changes);
  return rows.map(({ id }) => id);
}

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
