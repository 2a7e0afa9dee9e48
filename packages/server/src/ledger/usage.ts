import { totalsOf, totalsSchema } from "@crosscheck/core/ledger/totals";
import { Prisma } from "@crosscheck/db/database";
import { z } from "zod";
import { eachColumn } from "./rollups";

export const usageSchema = totalsSchema.extend({
  cachedTokens: z.int().describe("A part of `inputTokens`, as far as providers reported it."),
  cacheWriteTokens: z.int().describe("A part of `inputTokens`."),
  reasoningTokens: z.int().describe("A part of `outputTokens`."),
  durationMs: z.int(),
  freeCalls: z.int(),
  unpricedCalls: z
    .int()
    .describe("Those of `uncostedCalls` whose model had no price. The others lack a count."),
  passedRuns: z.int().describe("Runs that passed, counted with their last call."),
});

export type Usage = z.infer<typeof usageSchema>;

/** What it takes to say why a cost is missing or nought. */
export const pricedTotalsSchema = totalsSchema.extend(
  usageSchema.pick({ freeCalls: true, unpricedCalls: true }).shape,
);

export type PricedTotals = z.infer<typeof pricedTotalsSchema>;

export const noUsage: Usage = {
  ...totalsOf([]),
  cachedTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  durationMs: 0,
  freeCalls: 0,
  unpricedCalls: 0,
  passedRuns: 0,
};

/** Selects columns that already hold sums, added up and typed for JavaScript. */
export function totalled(sums: Record<string, string>): Prisma.Sql {
  const { costUsd: _, ...counts } = sums;
  return Prisma.sql`${eachColumn(counts, (column) => `sum(${column})::float8 AS ${column}`)},
    CASE WHEN sum(calls) > sum("uncostedCalls") THEN trim_scale(sum("costUsd"))::text END AS "costUsd"`;
}

const callsWhere = (condition: string): string =>
  `coalesce(sum(calls) FILTER (WHERE ${condition}), 0)::float8`;

/** The rest of a `Usage`, which the usage rollup keeps in its keys. */
export const countedByKey: Prisma.Sql = Prisma.raw(`${callsWhere("NOT reported")} AS "unknownCalls",
  ${callsWhere("source = 'client'")} AS "clientCalls",
  ${callsWhere("pricing = 'free'")} AS "freeCalls",
  ${callsWhere("pricing = 'unpriced'")} AS "unpricedCalls"`);
