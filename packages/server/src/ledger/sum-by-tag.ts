import type { Totals } from "@crosscheck/core/ledger/totals";
import { type Database, Prisma } from "@crosscheck/db/database";
import Big from "big.js";
import { z } from "zod";
import type { CallFilter } from "./call-filter";
import { isRolledUp, querySums, singleRows, summedRows } from "./rollup-rows";
import { eachColumn, tagRollup } from "./rollups";
import type { TimeRange } from "./spans";
import { pricedTotalsSchema, totalled } from "./usage";

/** How many values a report lists. An export has them all. */
export const listedValues = 50;

const groupSchema = z.object({ value: z.string(), usage: pricedTotalsSchema });

export const tagGroupsSchema = z.object({
  name: z.string(),
  values: z.int().describe("How many values the tag has among these calls."),
  groups: z.array(groupSchema).describe(`The ${listedValues} dearest, and of equal ones the most called.`),
  rest: pricedTotalsSchema.describe("The calls with another value, or without the tag."),
});

export type TagGroups = z.infer<typeof tagGroupsSchema>;
type Group = z.infer<typeof groupSchema>;

/** The same sums, without the memory that each of thousands of values would take for them. */
const sumOf: Record<string, string> = {
  '"inputTokens"': 'sum("inputTokens"::float8)',
  '"outputTokens"': 'sum("outputTokens"::float8)',
  '"costUsd"': 'coalesce(sum("costUsd") FILTER (WHERE "costUsd" <> 0), 0)',
};

/** The settled calls that have the tag, summed by its value. A `limit` of null gives every value. */
export async function sumByTag(
  db: Database["prisma"],
  range: TimeRange,
  filter: CallFilter,
  name: string,
  limit: number | null,
): Promise<Omit<TagGroups, "rest">> {
  const rows = isRolledUp(tagRollup, filter)
    ? summedRows(tagRollup, [range], filter, Prisma.sql`name = ${name}`)
    : Prisma.sql`SELECT *, (tags->>${name}::text) COLLATE "C" AS value
      FROM (${singleRows(tagRollup, [range], filter, { tags: "c.tags" })}) calls`;
  const found = await querySums<Group["usage"] & { value: string; values: number }>(
    db,
    Prisma.sql`WITH sums AS (
        SELECT value, ${eachColumn(tagRollup.sums, (column) => `${sumOf[column] ?? `sum(${column})`} AS ${column}`)}
        FROM (${rows}) r WHERE value IS NOT NULL GROUP BY value)
      SELECT value, ${totalled(tagRollup.sums)}, (SELECT count(*)::int FROM sums) AS values
      FROM (SELECT * FROM sums ORDER BY "costUsd" DESC, calls DESC, value LIMIT ${limit}) listed
      GROUP BY value ORDER BY sum("costUsd") DESC, sum(calls) DESC, value`,
  );
  return {
    name,
    values: found[0]?.values ?? 0,
    groups: found.map(({ value, values: _, ...usage }) => ({ value, usage })),
  };
}

/** The groups that a report lists, with what they leave of its `whole`. */
export function withRest(listed: Omit<TagGroups, "rest">, whole: Group["usage"]): TagGroups {
  const left = (count: Exclude<keyof Group["usage"], "costUsd">): number =>
    // The two were read a moment apart.
    Math.max(
      0,
      listed.groups.reduce((sum, { usage }) => sum - usage[count], whole[count]),
    );
  const cost = listed.groups.reduce(
    (sum, { usage }) => sum.minus(usage.costUsd ?? 0),
    new Big(whole.costUsd ?? 0),
  );
  const totals: Totals = {
    calls: left("calls"),
    inputTokens: left("inputTokens"),
    outputTokens: left("outputTokens"),
    unknownCalls: left("unknownCalls"),
    clientCalls: left("clientCalls"),
    uncostedCalls: left("uncostedCalls"),
    costUsd: left("calls") > left("uncostedCalls") && cost.gte(0) ? cost.toFixed() : null,
  };
  return {
    ...listed,
    rest: { ...totals, freeCalls: left("freeCalls"), unpricedCalls: left("unpricedCalls") },
  };
}
