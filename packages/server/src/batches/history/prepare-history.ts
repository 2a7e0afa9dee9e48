import type { Transaction } from "@crosscheck/db/database";
import type { BatchRecord } from "../batch-record";
import { caseTallies } from "./case-tallies";
import { draftSummaries } from "./draft-summaries";

/** Sums a batch when it is first seen finished, so that the history never has dozens to sum at once. */
export async function prepareHistory(db: Transaction, batch: BatchRecord): Promise<void> {
  if ((await db.batchCache.count({ where: { batchId: batch.id, kind: "cases" } })) > 0) return;
  await draftSummaries(db, [batch]);
  await caseTallies(db, [batch]);
}
