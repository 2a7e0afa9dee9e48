import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";
import type { Transaction } from "@crosscheck/db/database";

/** The settled calls of each batch, at the cost of one row a batch. */
export async function batchTotals(db: Transaction, batchIds: string[]): Promise<Map<string, Totals>> {
  const rows = await db.accountRollup.findMany({ where: { id: { in: batchIds } } });
  const totals = new Map(batchIds.map((id) => [id, totalsOf([])]));
  for (const row of rows) {
    const { calls, unknownCalls, clientCalls, uncostedCalls } = row;
    totals.set(row.id, {
      calls,
      inputTokens: Number(row.inputTokens),
      outputTokens: Number(row.outputTokens),
      unknownCalls,
      clientCalls,
      costUsd: calls > uncostedCalls ? row.costUsd.toFixed() : null,
      uncostedCalls,
    });
  }
  return totals;
}
