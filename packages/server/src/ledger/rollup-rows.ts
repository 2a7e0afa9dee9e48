import { type Database, Prisma } from "@crosscheck/db/database";
import { type CallFilter, callKeys, columnsOf, conditionOf } from "./call-filter";
import { eachColumn, ownKeys, type Rollup } from "./rollups";
import { inSpan, spansTable, type TimeRange } from "./spans";
import { withTags } from "./tag-filter";

/**
 * With PostgreSQL's usual memory, the sums of ten thousand values of a tag would go to the disk and back.
 * It cannot tell how many rows a span has, and so would sort them, and fetch a page again for each of its rows.
 */
export async function querySums<Row>(db: Database["prisma"], sql: Prisma.Sql): Promise<Row[]> {
  const [, rows] = await db.$transaction([
    db.$executeRaw`SELECT set_config('work_mem', '32MB', true),
      set_config('enable_sort', 'off', true), set_config('enable_indexscan', 'off', true)`,
    db.$queryRaw<Row[]>(sql),
  ]);
  return rows;
}

/** Whether the rollup has all that the filter names. */
export function isRolledUp({ keys }: Rollup, filter: CallFilter): boolean {
  return filter.tag?.common !== null && columnsOf(filter).every((column) => column in keys);
}

/**
 * A rollup's rows in the ranges, each with its range's `index`, and by default of the filter's tag.
 * The offset keeps the planner to one index scan a span.
 */
export function summedRows(
  { table }: Rollup,
  ranges: TimeRange[],
  filter: CallFilter,
  ofTag: Prisma.Sql = Prisma.sql`tag = ${filter.tag?.common ?? ""}`,
): Prisma.Sql {
  return Prisma.sql`SELECT s.index, r.* FROM ${spansTable(ranges)}, LATERAL (
    SELECT * FROM ${Prisma.raw(table)}
    WHERE minutes = s.minutes AND ${inSpan(Prisma.sql`period`)} AND ${conditionOf(filter, {})} AND ${ofTag} OFFSET 0) r`;
}

/** The same from what the rollup sums, a row for each, with `more` columns. The ranges must not overlap. */
export function singleRows(
  { of, keys, sums }: Rollup,
  ranges: TimeRange[],
  filter: CallFilter,
  more: Record<string, string> = {},
): Prisma.Sql {
  const sorted = ranges.toSorted((a, b) => a.from - b.from);
  const bounds = sorted.flatMap(({ from, to }) => [from, to].map((time) => new Date(time).toISOString()));
  const indexes = sorted.flatMap((range) => [ranges.indexOf(range), -1]);
  const time = Prisma.raw(of.time);
  return Prisma.sql`
    SELECT (${indexes}::int[])[width_bucket(${time}, ${bounds}::timestamptz[])] AS index,
      ${eachColumn({ ...ownKeys(keys), ...sums, ...more }, (column, sql) => `${sql} AS ${column}`)}
    FROM ${withTags(of.table, filter.tag)} c
    WHERE ${time} >= ${bounds[0]}::timestamptz AND ${time} < ${bounds.at(-1)}::timestamptz
      AND ${Prisma.raw(of.where)} AND ${conditionOf(filter, { ...callKeys, ...keys })}`;
}

/** Rows that add up to the figures of each range under the filter, from the rollup where it can give them. */
export function rowsIn(rollup: Rollup, ranges: TimeRange[], filter: CallFilter): Prisma.Sql {
  return (isRolledUp(rollup, filter) ? summedRows : singleRows)(rollup, ranges, filter);
}
