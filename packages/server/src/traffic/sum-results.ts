import { type Database, Prisma } from "@crosscheck/db/database";
import type { CallFilter } from "../ledger/call-filter";
import { querySums, rowsIn, singleRows, summedRows } from "../ledger/rollup-rows";
import { resultRollup } from "../ledger/rollups";
import type { TimeRange } from "../ledger/spans";
import type { Endings } from "../runs/results";
import { type Part, parts } from "./sum-calls";

export function sumResults(
  db: Database["prisma"],
  steps: TimeRange[],
  filter: CallFilter,
): Promise<(Part & Endings)[]> {
  return querySums(
    db,
    Prisma.sql`SELECT index, model, "projectId"::text, verdict, cause, sum(runs)::float8 AS runs
      FROM (${rowsIn(resultRollup, steps, filter)}) r GROUP BY verdict, cause, ${parts} HAVING sum(runs) > 0`,
  );
}

/** How the live runs ended that have each of these values of a tag. */
export async function sumResultsByTag(
  db: Database["prisma"],
  range: TimeRange,
  filter: CallFilter,
  name: string,
  values: string[],
): Promise<(Endings & { value: string })[]> {
  if (values.length === 0) return [];
  const pairs = values.map((value) => `${name}=${value}`);
  const common = (await db.commonTag.findMany({ where: { tag: { in: pairs } } })).map(({ tag }) => tag);
  const fromRuns = (tag: CallFilter["tag"]): Prisma.Sql =>
    Prisma.sql`SELECT tags->>${name}::text AS value, verdict, cause, runs
      FROM (${singleRows(resultRollup, [range], { ...filter, tag }, { tags: "c.tags" })}) r`;
  const fromRollup = Prisma.sql`SELECT substr(tag, strpos(tag, '=') + 1) AS value, verdict, cause, runs
    FROM (${summedRows(resultRollup, [range], filter, Prisma.sql`tag = ANY(${common}::text[])`)}) r`;
  const rare = values
    .filter((value) => !common.includes(`${name}=${value}`))
    .map((value) => fromRuns({ tags: { [name]: value }, common: null, isRare: true }));
  // No rollup has two tags, so under a filter by tag one reading of its runs serves all the values.
  const rows = filter.tag ? fromRuns(filter.tag) : Prisma.join([fromRollup, ...rare], " UNION ALL ");
  return querySums(
    db,
    Prisma.sql`SELECT value, verdict, cause, sum(runs)::float8 AS runs FROM (${rows}) r
      WHERE value = ANY(${values}::text[]) GROUP BY 1, 2, 3`,
  );
}
