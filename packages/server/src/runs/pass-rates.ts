import { parseInput } from "@crosscheck/core/parse/parse-input";
import { Prisma } from "@crosscheck/db/database";
import { z } from "zod";
import { querySums } from "../ledger/rollup-rows";
import { tagQuerySchema } from "../ledger/tag-filter";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { selectRuns } from "./find-run-ids";
import { runsQuerySchema } from "./list-runs";
import { type Endings, resultsOf, resultsSchema } from "./results";
import { withheldFrom } from "./review/withhold";

export const passRatesQuerySchema = runsQuerySchema
  .pick({ project: true, model: true, batch: true, since: true, until: true })
  .extend({
    ...tagQuerySchema.shape,
    limit: runsQuerySchema.shape.limit.describe("How many of the tag's values are listed."),
  });

export const passRatesSchema = z.object({
  results: resultsSchema,
  byTag: z
    .object({
      name: z.string(),
      values: z.int().describe("How many values the tag has among these runs."),
      groups: z.array(z.object({ value: z.string(), results: resultsSchema })).describe("Most runs first."),
      rest: resultsSchema.describe("The runs with another value, or without the tag."),
    })
    .nullable()
    .describe("Null without the `groupBy` parameter."),
});

export type PassRates = z.infer<typeof passRatesSchema>;

/**
 * How the team's own runs ended, less those that a budget stopped. Those that await a blind review are left out
 * too, since a tag could single one out.
 */
export async function getPassRates(
  { database: { prisma } }: Services,
  input: unknown,
  reader?: Actor,
): Promise<PassRates> {
  const { groupBy: name, ...query } = parseInput(passRatesQuerySchema, input);
  const runs = await selectRuns(prisma, { ...query, live: "false", status: "finished" }, reader);
  const rows = await querySums<Endings & { value: string | null; place: number | null; values: number }>(
    prisma,
    Prisma.sql`
      WITH endings AS (
        SELECT (tags->>${name ?? ""}::text) COLLATE "C" AS value, verdict, cause, count(*)::int AS runs
        FROM ${runs} AND purpose = 'work' AND cause IS DISTINCT FROM 'budget' AND NOT ${withheldFrom(reader)} GROUP BY 1, 2, 3
      ), totals AS (SELECT value, sum(runs) AS runs FROM endings WHERE value IS NOT NULL GROUP BY value
      ), listed AS (SELECT ARRAY(SELECT value FROM totals ORDER BY runs DESC, value LIMIT ${query.limit}) AS top)
      SELECT listed.value, place::int, verdict::text, cause, sum(runs)::float8 AS runs, (SELECT count(*)::int FROM totals) AS values
      FROM endings LEFT JOIN unnest((SELECT top FROM listed)) WITH ORDINALITY listed(value, place) USING (value)
      GROUP BY 1, 2, endings.verdict, 4 ORDER BY 2`,
  );
  const under = (value: string | null) => resultsOf(rows.filter((row) => row.value === value));
  const listed = [...new Set(rows.flatMap(({ value }) => value ?? []))];
  return {
    results: resultsOf(rows),
    byTag: name
      ? {
          name,
          values: rows[0]?.values ?? 0,
          groups: listed.map((value) => ({ value, results: under(value) })),
          rest: under(null),
        }
      : null,
  };
}
