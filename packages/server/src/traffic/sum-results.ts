import { type Database, Prisma } from "@crosscheck/db/database";
import type { CallFilter } from "../ledger/call-filter";
import { querySums, rowsIn, singleRows } from "../ledger/rollup-rows";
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
  const common = await db.commonTag.findMany({
    where: { tag: { in: values.map((value) => `${name}=${value}`) } },
  });
  const underValue = (value: string): Prisma.Sql => {
    const found = common.find(({ tag }) => tag === `${name}=${value}`);
    const tag = { tags: { [name]: value }, common: found?.tag ?? null, isRare: !found };
    return Prisma.sql`SELECT ${value}::text AS value, verdict, cause, runs FROM (${rowsIn(resultRollup, [range], { ...filter, tag })}) r`;
  };
  // No rollup has two tags, so under a filter by tag one reading of its runs serves all the values.
  const rows = filter.tag
    ? Prisma.sql`SELECT *, tags->>${name}::text AS value FROM (${singleRows(resultRollup, [range], filter, { tags: "c.tags" })}) r`
    : Prisma.join(values.map(underValue), " UNION ALL ");
  return querySums(
    db,
    Prisma.sql`SELECT value, verdict, cause, sum(runs)::float8 AS runs FROM (${rows}) r
      WHERE value = ANY(${values}::text[]) GROUP BY 1, 2, 3`,
  );
}
