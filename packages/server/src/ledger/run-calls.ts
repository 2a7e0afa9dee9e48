import type { Call } from "@crosscheck/core/ledger/call";
import type { Prisma, Transaction } from "@crosscheck/db/database";
import { storedPrice } from "../models/price-columns";

type Row = Prisma.CallGetPayload<object>;

/** These are null without a run. */
type Place = "attempt" | "number" | "draft";

export function callOf(row: Row): Omit<Call, Place> & Pick<Row, "id" | Place> {
  return {
    id: row.id,
    attempt: row.attempt,
    number: row.number,
    role: row.role as Call["role"],
    stage: row.stage as Call["stage"],
    draft: row.draft,
    model: row.model,
    source: row.source as Call["source"],
    status: row.status as Call["status"],
    inputTokens: row.inputTokens,
    cachedTokens: row.cachedTokens,
    cacheWriteTokens: row.cacheWriteTokens,
    outputTokens: row.outputTokens,
    reasoningTokens: row.reasoningTokens,
    price: storedPrice(row.price),
    costUsd: row.costUsd?.toFixed() ?? null,
    durationMs: row.durationMs,
    error: row.error,
  };
}

/** The calls of every attempt as the ledger has them, which is with the prices that were given later. */
export async function runCalls(db: Transaction, runId: string): Promise<(Call & { attempt: number })[]> {
  const rows = await db.call.findMany({ where: { runId }, orderBy: [{ attempt: "asc" }, { number: "asc" }] });
  return rows.map(callOf) as (Call & { attempt: number })[];
}
