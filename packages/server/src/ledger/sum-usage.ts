import { type Totals, totalsOf } from "@crosscheck/core/ledger/totals";
import { type Database, Prisma } from "@crosscheck/db/database";
import { type CallFilter, callKeys } from "./call-filter";
import { isRolledUp, querySums, rowsIn, singleRows, summedRows } from "./rollup-rows";
import { eachColumn, grains, personRollup, type Rollup, seriesRollup, usageRollup } from "./rollups";
import type { TimeRange } from "./spans";
import { countedByKey, noUsage, totalled, type Usage } from "./usage";

/** Ways of dividing calls, each as SQL over the rollup's keys. A null leaves the calls out. */
const divisions = {
  all: "''",
  model: "model",
  localModel: "CASE WHEN local THEN model END",
  stage: "stage",
  purpose: "purpose",
  project: '"projectId"::text',
  person: '"personId"',
  discarded: "CASE WHEN discarded THEN '' END",
};

export type Division = keyof typeof divisions;

/** A range's usage in the groups of one division, by their names. */
export type Groups = (division: Division) => Map<string, Usage>;

/** The usage by the divisions, from `rollup` if it has all that the filter names, and else from the calls. */
function divide(rollup: Rollup, wanted: Division[], ranges: TimeRange[], filter: CallFilter): Prisma.Sql {
  const { sums } = rollup;
  const source = isRolledUp(rollup, filter) ? rollup : { ...rollup, keys: callKeys };
  const rows = (source === rollup ? summedRows : singleRows)(source, ranges, filter);
  const { minutes: _, period: __, tag: ___, ...keys } = source.keys;
  const names = Prisma.join(
    wanted.map((name) => Prisma.sql`(${name}::text, ${Prisma.raw(divisions[name])})`),
  );
  return Prisma.sql`
    SELECT index, division, name, ${totalled(sums)}, ${countedByKey}
    FROM (
      SELECT index, ${eachColumn(keys)}, ${eachColumn(sums, (column) => `sum(${column}) AS ${column}`)}
      FROM (${rows}) r GROUP BY index, ${eachColumn(keys)}
    ) sums, LATERAL (VALUES ${names}) d(division, name)
    WHERE name IS NOT NULL GROUP BY 1, 2, 3 HAVING sum(calls) > 0`;
}

/** The settled calls of each range, summed and divided in one statement, so that all of its figures agree. */
export async function sumUsage(
  db: Database["prisma"],
  ranges: TimeRange[],
  filter: CallFilter,
  wanted: Division[] = ["all"],
): Promise<Groups[]> {
  const rollupFor = (division: Division): Rollup =>
    // Where the calls themselves are read, once is enough.
    filter.tag?.common !== null && (division === "person" || (division === "all" && filter.personId))
      ? personRollup
      : usageRollup;
  const parts = [usageRollup, personRollup].flatMap((rollup) => {
    const own = wanted.filter((division) => rollupFor(division) === rollup);
    return own.length > 0 ? divide(rollup, own, ranges, filter) : [];
  });
  const rows = await querySums<Usage & { index: number; division: Division; name: string }>(
    db,
    Prisma.join(parts, " UNION ALL "),
  );
  return ranges.map(
    (_range, place) => (asked) =>
      new Map(
        rows.flatMap(({ index, division, name, ...usage }) =>
          index === place && division === asked ? [[name, usage]] : [],
        ),
      ),
  );
}

/** The one group of a division that has no more. */
export function wholeOf(groups: Groups | undefined, division: "all" | "discarded" = "all"): Usage {
  return groups?.(division).get("") ?? noUsage;
}

/** The totals of many short ranges, for a chart. */
export async function sumSeries(
  db: Database["prisma"],
  ranges: TimeRange[],
  filter: CallFilter,
): Promise<Totals[]> {
  const rows = await querySums<Totals & { index: number }>(
    db,
    Prisma.sql`SELECT index, ${totalled(seriesRollup.sums)}
    FROM (${rowsIn(seriesRollup, ranges, filter)}) r GROUP BY index`,
  );
  const found = new Map(rows.map(({ index, ...totals }) => [index, totals]));
  return ranges.map((_range, index) => found.get(index) ?? totalsOf([]));
}

/** Every call that there can be, on the bounds of the longest period. */
export const allTime: TimeRange = { from: 0, to: (grains.at(-1) ?? 0) * 60_000 * 2000 };
