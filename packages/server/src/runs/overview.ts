import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { type Result, resultOf, unchecked } from "@crosscheck/core/run/result";
import type { Verdict } from "@crosscheck/core/run/run-event";
import { Prisma } from "@crosscheck/db/database";
import { day } from "../ledger/calendar";
import { onPeriod } from "../ledger/spans";
import { allTime, sumUsage, wholeOf } from "../ledger/sum-usage";
import type { Usage } from "../ledger/usage";
import type { Services } from "../platform/services";

export interface Overview {
  /** The start of the period. */
  since: string;
  verdicts: Record<Result, number>;
  /** Finished runs that had no judge. */
  unjudged: number;
  /** Finished runs but those that check a stored draft again, which may be a repaired one. */
  firstDrafts: number;
  /** Those of them that passed with no repair, revision or send-back. */
  firstPasses: number;
  /** Why runs failed or were inconclusive, commonest first. */
  causes: { cause: string; verdict: Verdict; runs: number }[];
  usage: Usage;
  models: { model: string; usage: Usage }[];
}

export async function getOverview(
  { database: { prisma } }: Services,
  days: number,
  projectId?: string,
): Promise<Overview> {
  // On a rollup's boundary, so that runs and tokens cover the same time.
  const since = new Date(onPeriod(Date.now() - days * day));
  const where = { createdAt: { gte: since }, status: "finished", purpose: "work", projectId } as const;
  const [groups, rechecked, [first], [sums]] = await Promise.all([
    prisma.run.groupBy({
      by: ["verdict", "cause", "judge"],
      where,
      _count: true,
    }),
    prisma.run.count({ where: { ...where, batch: { sourceId: { not: null } } } }),
    prisma.$queryRaw<{ passes: number }[]>`
      SELECT count(*)::int AS passes FROM run r JOIN attempt a ON (a."runId", a.number) = (r.id, r.attempt)
      WHERE r."createdAt" >= ${since} AND r.verdict = 'passed' AND r.purpose = 'work' AND a.draft = 1
        ${projectId ? Prisma.sql`AND r."projectId" = ${projectId}::uuid` : Prisma.empty}
        AND (r."batchId" IS NULL OR r."batchId" NOT IN (SELECT id FROM batch WHERE "sourceId" IS NOT NULL))
        AND (r.attempt = 1
          OR NOT EXISTS (SELECT FROM event WHERE ("runId", attempt, type) = (r.id, r.attempt, 'sent-back') OFFSET 0))`,
    sumUsage(prisma, [{ from: since.getTime(), to: allTime.to }], { projectId }, ["all", "model"]),
  ]);
  const verdicts = { passed: 0, failed: 0, inconclusive: 0, unchecked: 0 };
  const causes: Overview["causes"] = [];
  let unjudged = 0;
  for (const { verdict, cause, judge, _count: runs } of groups) {
    const result = resultOf({ verdict, cause });
    if (result !== null) verdicts[result] += runs;
    if (judge === null) unjudged += runs;
    if (verdict === null || result === unchecked) continue;
    const known = causes.find((entry) => entry.cause === cause && entry.verdict === verdict);
    if (known) known.runs += runs;
    else if (cause !== null) causes.push({ cause, verdict, runs });
  }
  return {
    since: since.toISOString(),
    verdicts,
    unjudged,
    firstDrafts: finishedRuns(verdicts) - rechecked,
    firstPasses: first?.passes ?? 0,
    causes: causes.sort((a, b) => b.runs - a.runs || a.cause.localeCompare(b.cause)),
    usage: wholeOf(sums),
    models: [...(sums?.("model") ?? [])]
      .map(([model, usage]) => ({ model, usage }))
      .sort((a, b) => b.usage.outputTokens - a.usage.outputTokens),
  };
}
