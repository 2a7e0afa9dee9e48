import { Prisma, type Transaction } from "@crosscheck/db/database";
import type { CallFilter } from "./call-filter";
import type { CostReport } from "./cost-report-schema";
import type { TimeRange } from "./spans";
import { withTags } from "./tag-filter";

/** Enough to tell how a model estimates, and a bound on the page's time. */
const mostClaims = 1000;

/** A run's id starts with the time at which it was made. */
export function firstIdAt(time: number): string {
  return Math.max(0, time).toString(16).padStart(12, "0").padEnd(32, "0");
}

/** Lower than the id of any run made since then, whose clock is read a moment apart. It narrows the tables that have no time. */
export function idBefore(since: Date): string {
  return firstIdAt(since.getTime() - 3_600_000);
}

/** Each producer's claims about its own tokens beside the counts. A resumed attempt repeats claims, which count once. */
export function tokenEstimates(
  db: Transaction,
  { from, to }: TimeRange,
  { projectId, tag }: CallFilter,
): Promise<CostReport["estimates"]> {
  return db.$queryRaw`
    SELECT model, count(*)::int AS estimates, round(sum(claimed))::float8 AS "claimedTokens", sum(counted) AS "countedTokens",
      percentile_cont(0.5) WITHIN GROUP (ORDER BY abs(claimed - counted) / counted) AS "medianError",
      (count(*) FILTER (WHERE abs(claimed - counted) * 10 <= counted))::int AS "withinTenPercent",
      (array_agg("runId"::text ORDER BY abs(claimed - counted) / counted DESC))[1] AS "worstRunId"
    FROM (
      SELECT DISTINCT "runId", draft, model, least(claimed::float8, 1e12) AS claimed, observed::float8 AS counted FROM (
        SELECT c."runId", c.draft, c.claimed, c.observed, r.producer AS model
        FROM claim c, LATERAL (SELECT producer, purpose, "projectId", tags FROM run WHERE id = c."runId" LIMIT 1) r
        WHERE c.kind = 'tokens' AND c."runId" >= ${firstIdAt(from)}::uuid AND c."runId" < ${firstIdAt(to)}::uuid
          AND c.observed <> '0' AND c.claimed ~ '^[0-9]{1,30}$' AND r.purpose = 'work' AND r.producer IS NOT NULL
          AND (${projectId ?? null}::uuid IS NULL OR r."projectId" = ${projectId ?? null}::uuid)
          ${tag?.isRare ? Prisma.sql`AND c."runId" = ANY(ARRAY(SELECT id FROM ${withTags("run", tag)} tagged))` : Prisma.empty}
          ${tag ? Prisma.sql`AND r.tags @> ${JSON.stringify(tag.tags)}::jsonb` : Prisma.empty}
        ORDER BY c."runId" DESC LIMIT ${mostClaims}) latest
    ) claims GROUP BY model ORDER BY estimates DESC, model`;
}
