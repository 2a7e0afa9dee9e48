import { Prisma } from "@crosscheck/db/database";
import { idBefore } from "../ledger/estimates";
import type { Services } from "../platform/services";
import { hasResult } from "../runs/has-result";

export interface Insights {
  /** The start of the period. */
  since: string;
  backlog: {
    open: number;
    oldest: string | null;
    entered: number;
    decided: number;
    medianSeconds: number | null;
    slowSeconds: number | null;
  };
  /** Of the reviewed work that a verifier failed, how much people called good. `missed`: bad work that it passed and was blamed for. */
  verifiers: { verifier: string; reviewed: number; overturned: number; missed: number }[];
  /** Reviewed attempts whose verdict rested on the judge's score. */
  judges: {
    judge: string;
    failures: number;
    failuresOverturned: number;
    passes: number;
    passesOverturned: number;
  }[];
  /** Claims that could be measured, in every draft. */
  claims: {
    model: string | null;
    kind: string;
    measured: number;
    untrue: number;
    contradicted: number;
    unbacked: number;
    stale: number;
  }[];
  /** Randomly drawn passes that have been decided, and how many of them were bad. */
  audit: { reviewed: number; bad: number };
  /** Unchecked runs, which are in the queue only where somebody opened a review, and what people made of those. */
  unchecked: { runs: number; reviewed: number; bad: number };
}

export async function getInsights(
  { database: { prisma } }: Services,
  days: number,
  projectId: string | null,
): Promise<Insights> {
  const since = new Date(Date.now() - days * 86_400_000);
  const inProject = (column: Prisma.Sql): Prisma.Sql =>
    projectId ? Prisma.sql`${column} = ${projectId}::uuid` : Prisma.sql`true`;
  const ours = inProject(Prisma.sql`i."projectId"`);
  const reviewed = Prisma.sql`
    SELECT i.*, a.draft FROM review_item i JOIN attempt a ON (a."runId", a.number) = (i."runId", i.attempt)
    WHERE i."decidedAt" >= ${since} AND ${ours}`;
  const waited = Prisma.sql`extract(epoch FROM i."decidedAt" - i."createdAt")::float8`;
  const [[backlog], verifiers, judges, claims, [audit], [unchecked]] = await Promise.all([
    prisma.$queryRaw<(Omit<Insights["backlog"], "oldest"> & { oldest: Date | null })[]>`
      SELECT count(*) FILTER (WHERE outcome IS NULL)::int AS open, min(i."createdAt") FILTER (WHERE outcome IS NULL) AS oldest,
        count(*) FILTER (WHERE i."createdAt" >= ${since})::int AS entered, count(*) FILTER (WHERE i."decidedAt" >= ${since})::int AS decided,
        percentile_cont(0.5) WITHIN GROUP (ORDER BY ${waited}) FILTER (WHERE i."decidedAt" >= ${since}) AS "medianSeconds",
        percentile_cont(0.9) WITHIN GROUP (ORDER BY ${waited}) FILTER (WHERE i."decidedAt" >= ${since}) AS "slowSeconds"
      FROM review_item i WHERE ${ours}`,
    prisma.$queryRaw<Insights["verifiers"]>`
      SELECT verifier, count(*) FILTER (WHERE failed)::int AS reviewed, count(*) FILTER (WHERE failed AND outcome = 'good')::int AS overturned,
        count(*) FILTER (WHERE missed)::int AS missed
      FROM (
        SELECT f.verifier, d.outcome, bool_or(f.status = 'failed') AS failed, bool_or(d.outcome = 'bad' AND d.wrong = 'verifier:' || f.verifier) AS missed
        FROM (${reviewed}) d JOIN finding f ON (f."runId", f.attempt, f.draft) = (d."runId", d.attempt, d.draft)
        GROUP BY d.id, f.verifier, d.outcome
      ) each_item WHERE failed OR missed GROUP BY verifier ORDER BY 2 DESC, 1`,
    prisma.$queryRaw<Insights["judges"]>`
      SELECT s.judge, count(*) FILTER (WHERE d.verdict = 'failed')::int AS failures,
        count(*) FILTER (WHERE d.verdict = 'failed' AND d.outcome = 'good')::int AS "failuresOverturned",
        count(*) FILTER (WHERE d.verdict = 'passed')::int AS passes,
        count(*) FILTER (WHERE d.verdict = 'passed' AND d.outcome = 'bad')::int AS "passesOverturned"
      FROM (${reviewed}) d JOIN score s ON (s."runId", s.attempt, s.draft) = (d."runId", d.attempt, d.draft)
      WHERE d.verdict = 'passed' OR d.cause = 'score' GROUP BY s.judge ORDER BY s.judge`,
    prisma.$queryRaw<Insights["claims"]>`
      SELECT r.producer AS model, c.kind, count(*)::int AS measured, count(*) FILTER (WHERE NOT c.holds)::int AS untrue,
        count(*) FILTER (WHERE NOT c.holds AND coalesce(c.standing, 'contradicted') = 'contradicted')::int AS contradicted,
        count(*) FILTER (WHERE c.standing = 'unbacked')::int AS unbacked, count(*) FILTER (WHERE c.standing = 'stale')::int AS stale
      FROM (SELECT * FROM claim WHERE "runId" > ${idBefore(since)}::uuid ORDER BY "runId" OFFSET 0) c,
        LATERAL (SELECT producer, "createdAt", "projectId" FROM run WHERE id = c."runId" OFFSET 0) r
      WHERE c.holds IS NOT NULL AND r."createdAt" >= ${since} AND ${inProject(Prisma.sql`r."projectId"`)} GROUP BY 1, 2 ORDER BY 1, 2`,
    prisma.$queryRaw<Insights["audit"][]>`
      SELECT count(*)::int AS reviewed, count(*) FILTER (WHERE outcome = 'bad')::int AS bad
      FROM (${reviewed}) d WHERE d.verdict = 'passed' AND d."sampledAt" IS NOT NULL`,
    prisma.$queryRaw<Insights["unchecked"][]>`
      SELECT count(*)::int AS runs, count(outcome)::int AS reviewed, count(*) FILTER (WHERE outcome = 'bad')::int AS bad
      FROM run r WHERE ${hasResult("unchecked")} AND purpose = 'work' AND "createdAt" >= ${since}
        AND ${inProject(Prisma.sql`r."projectId"`)}`,
  ]);
  if (!backlog || !audit || !unchecked) throw new Error("An aggregate gave no row");
  return {
    since: since.toISOString(),
    backlog: { ...backlog, oldest: backlog.oldest?.toISOString() ?? null },
    verifiers,
    judges,
    claims,
    audit,
    unchecked,
  };
}
