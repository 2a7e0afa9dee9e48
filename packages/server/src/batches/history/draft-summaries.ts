import { byColumn, type Column } from "@crosscheck/core/batches/column";
import {
  type DraftsRow,
  type DraftsSummary,
  summarizeDrafts,
} from "@crosscheck/core/batches/summarize-drafts";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { cachedFor, isSettled } from "../batch-cache";
import type { BatchRecord } from "../batch-record";
import { inSlices, queryJson, resultColumns, results, type StoredResult } from "../load-results";

export type ColumnDrafts = DraftsSummary & Column;

type Row = DraftsRow & StoredResult & { batchId: string };

function rowsWhere(condition: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT ${resultColumns}, r."batchId",
      CASE WHEN r.verdict IS NOT NULL THEN (SELECT draft FROM attempt WHERE ("runId", number) = (r.id, r.attempt)) END AS draft,
      coalesce(CASE WHEN r.score IS NOT NULL THEN (
        SELECT json_agg(json_build_object('draft', draft, 'composite', composite, 'criteria', criteria) ORDER BY draft)
        FROM score WHERE ("runId", attempt) = (r.id, r.attempt)
      ) END, '[]') AS scores
    FROM ${results} r WHERE ${condition} ORDER BY r.position`;
}

function ofColumns(rows: Row[]): ColumnDrafts[] {
  return byColumn(rows).map(([column, own]) => ({ ...column, ...summarizeDrafts(own) }));
}

/** First and final drafts of each batch, by column. */
export async function draftSummaries(db: Transaction, batches: BatchRecord[]): Promise<ColumnDrafts[][]> {
  const found = await cachedFor(db, batches, "drafts", async (batch) => {
    const rows = await inSlices<Row>(db, batch, rowsWhere);
    return { value: ofColumns(rows), settled: isSettled(batch, rows) };
  });
  return found.map(({ value }) => value);
}

/** The same for one case alone. */
export async function caseDraftSummaries(
  db: Transaction,
  batches: BatchRecord[],
  caseId: string,
): Promise<ColumnDrafts[][]> {
  const ids = batches.map(({ id }) => id);
  const ofCase = Prisma.sql`r."batchId" = ANY(${ids}::uuid[]) AND r."caseId" = ${caseId}`;
  const rows = await queryJson<Row>(db, rowsWhere(ofCase));
  return ids.map((id) => ofColumns(rows.filter(({ batchId }) => batchId === id)));
}
