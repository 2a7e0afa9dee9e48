import { valueText } from "@crosscheck/core/case/variables";
import type { IdentifiedCase } from "@crosscheck/core/suites/suite";
import type { Prisma } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import type { Services } from "../platform/services";
import type { SuiteHead } from "./find-suite";

export interface CaseRow {
  caseId: string;
  position: number;
  data: string;
}

export interface NewCaseRow extends CaseRow {
  search: string;
}

export const rowsAtOnce = 5_000;

type Version = Pick<SuiteHead, "id" | "version">;

export function inVersion({ id, version }: Version): Prisma.SuiteCaseWhereInput {
  return {
    suiteId: id,
    addedIn: { lte: version },
    OR: [{ removedIn: null }, { removedIn: { gt: version } }],
  };
}

export function caseRow(
  entry: IdentifiedCase,
  position: number,
  data: string = JSON.stringify(entry),
): NewCaseRow {
  const texts = [entry.id, entry.task ?? "", ...Object.values(entry.variables ?? {})];
  const search = texts.map((text) => valueText(text).slice(0, 1_000)).join("\n");
  return { caseId: entry.id, position, data, search: storable(search.slice(0, 3_000).toLowerCase()) };
}

export function caseOf({ data }: Pick<CaseRow, "data">): IdentifiedCase {
  return JSON.parse(data) as IdentifiedCase;
}

/** A version's rows in order. A version never changes, so this needs no transaction and holds nobody up. */
export async function loadRows({ database }: Services, { id, version }: Version): Promise<CaseRow[]> {
  const all: CaseRow[] = [];
  for (;;) {
    const { rows } = await database.pool.query<CaseRow>(
      `SELECT "caseId", position, data FROM suite_case
       WHERE "suiteId" = $1 AND "addedIn" <= $2 AND ("removedIn" IS NULL OR "removedIn" > $2) AND position > $3
       ORDER BY position LIMIT $4`,
      [id, version, all.at(-1)?.position ?? -1, rowsAtOnce],
    );
    all.push(...rows);
    if (rows.length < rowsAtOnce) return all;
  }
}

/** The rows of those ids that the version has, by id. */
export async function findRows(
  { database }: Services,
  { id, version }: Version,
  ids: string[],
): Promise<Map<string, CaseRow>> {
  const found = new Map<string, CaseRow>();
  for (let start = 0; start < ids.length; start += rowsAtOnce) {
    const { rows } = await database.pool.query<CaseRow>(
      `SELECT "caseId", position, data FROM suite_case
       WHERE "suiteId" = $1 AND "addedIn" <= $2 AND ("removedIn" IS NULL OR "removedIn" > $2) AND "caseId" = ANY($3)`,
      [id, version, ids.slice(start, start + rowsAtOnce).map(storable)],
    );
    for (const row of rows) found.set(row.caseId, row);
  }
  return found;
}

/** A position behind every case that the suite has ever had. */
export async function nextPosition({ database }: Services, { id }: Version): Promise<number> {
  const last = await database.prisma.suiteCase.findFirst({
    where: { suiteId: id },
    select: { position: true },
    orderBy: { position: "desc" },
  });
  return Math.floor(last?.position ?? 0) + 1;
}
