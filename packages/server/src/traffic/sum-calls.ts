import { type Database, Prisma } from "@crosscheck/db/database";
import type { CallFilter } from "../ledger/call-filter";
import { isRolledUp, querySums, singleRows, summedRows } from "../ledger/rollup-rows";
import { latency, latencyBounds, liveRollup } from "../ledger/rollups";
import type { TimeRange } from "../ledger/spans";
import { pricedTotalsSchema, totalled } from "../ledger/usage";
import type { LiveFigures } from "./live-report-schema";

/** Up to this many live calls in a period are read one by one, which gives their exact latencies. */
const fewCalls = 3000;

/** What a sum is of: a step, a model or a project, and with none of them the whole. */
export interface Part {
  index: number | null;
  model: string | null;
  projectId: string | null;
}

export const parts: Prisma.Sql = Prisma.sql`GROUPING SETS ((), index, model, "projectId")`;

export type CallFigures = Part & Omit<LiveFigures, "results">;

/** The duration that this share of the calls kept within, from how many kept within each bound. */
export function quantileOf(share: number, calls: number, within: number[]): number {
  const rank = share * calls;
  const place = within.findIndex((count) => count >= rank);
  const [low = 0, high] = [latencyBounds[place - 1], latencyBounds[place]];
  if (high === undefined) return latencyBounds.at(-1) ?? 0;
  const [below = 0, upTo = 0] = [within[place - 1], within[place]];
  return Math.round(low + ((high - low) * (rank - below)) / (upTo - below));
}

export async function sumCalls(
  db: Database["prisma"],
  range: TimeRange,
  steps: TimeRange[],
  filter: CallFilter,
): Promise<{ isExact: boolean; figures: CallFigures[] }> {
  const [beyond] = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM call WHERE purpose = 'live' AND "startedAt" >= ${new Date(range.from)} AND "startedAt" < ${new Date(range.to)}
    ORDER BY "startedAt" OFFSET ${fewCalls} LIMIT 1`;
  const isExact = !beyond || !isRolledUp(liveRollup, filter);
  const isBound = (column: string): boolean => column.startsWith("within");
  const sums = Object.fromEntries(Object.entries(liveRollup.sums).filter(([column]) => !isBound(column)));
  const within = Prisma.raw(latencyBounds.map((ms) => `sum(within${ms})`).join());
  const [rows, latencies] = isExact
    ? [
        singleRows({ ...liveRollup, sums }, steps, filter, { latency }),
        Prisma.sql`percentile_disc(ARRAY[0.5, 0.95]) WITHIN GROUP (ORDER BY latency)`,
      ]
    : [summedRows(liveRollup, steps, filter), Prisma.sql`ARRAY[${within}]`];
  const found = await querySums<Part & { failedCalls: number; timedCalls: number; latencies: number[] }>(
    db,
    Prisma.sql`SELECT index, model, "projectId"::text, ${totalled(sums)}, (${latencies})::float8[] AS latencies
      FROM (${rows}) r GROUP BY ${parts} HAVING sum(calls) > 0`,
  );
  const figures = found.map(
    ({ index, model, projectId, failedCalls, timedCalls: calls, latencies, ...usage }) => {
      const [medianMs = 0, p95Ms = 0] = isExact
        ? (latencies ?? [])
        : [0.5, 0.95].map((share) => quantileOf(share, calls, latencies));
      return {
        ...{ index, model, projectId, failedCalls },
        usage: pricedTotalsSchema.parse(usage),
        latency: calls > 0 ? { calls, medianMs, p95Ms } : null,
      };
    },
  );
  return { isExact, figures };
}
