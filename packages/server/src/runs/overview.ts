import { type Result, resultOf, unchecked } from "@crosscheck/core/run/result";
import type { Verdict } from "@crosscheck/core/run/run-event";
import { Prisma } from "@crosscheck/db/database";
import { day } from "../ledger/calendar";
import { onPeriod } from "../ledger/spans";
import { allTime, sumUsage, wholeOf } from "../ledger/sum-usage";
import { findTagFilter, withTags } from "../ledger/tag-filter";
import type { Usage } from "../ledger/usage";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { withheldFrom } from "./review/withhold";

export interface Overview {
  /** The start of the period. */
  since: string;
  verdicts: Record<Result, number>;
  /** Finished runs that had no judge. */
  unjudged: number;
  /** Inconclusive runs that a budget stopped. As in a batch, they are no part of a pass rate. */
  stoppedByBudget: number;
  /** The other finished runs but those that check a stored draft again, which may be a repaired one. */
  firstDrafts: number;
  /** Those of them that passed with no repair, revision or send-back. */
  firstPasses: number;
  /** Why runs failed or were inconclusive, commonest first. */
  causes: { cause: string; verdict: Verdict; runs: number }[];
  usage: Usage;
  models: { model: string; usage: Usage }[];
}

interface Group {
  verdict: Verdict | null;
  cause: string | null;
  judged: boolean;
  rechecked: boolean;
  runs: number;
  /** Those that passed after a repair, a revision or a send-back. */
  helped: number;
}

export async function getOverview(
  { database: { prisma } }: Services,
  days: number,
  projectId?: string,
  tags?: string,
  reader?: Actor,
): Promise<Overview> {
  // On a rollup's boundary, so that runs and tokens cover the same time.
  const since = new Date(onPeriod(Date.now() - days * day));
  const tag = await findTagFilter(prisma, tags);
  const runs = withTags("run", tag);
  // A tag could single out a run whose verdict is withheld.
  const where = Prisma.sql`r."createdAt" >= ${since} AND r.status = 'finished' AND r.purpose = 'work'
    ${projectId ? Prisma.sql`AND r."projectId" = ${projectId}::uuid` : Prisma.empty} AND NOT ${withheldFrom(tag && reader)}`;
  const rechecks = Prisma.sql`(SELECT id FROM batch WHERE "sourceId" IS NOT NULL)`;
  const [groups, [sums]] = await Promise.all([
    prisma.$queryRaw<Group[]>`
      SELECT verdict::text, cause, scale IS NOT NULL AS judged, ("batchId" IN ${rechecks}) IS TRUE AS rechecked,
        count(*)::int AS runs, count(helped.number)::int AS helped
      FROM ${runs} r LEFT JOIN (
        SELECT "runId", number FROM attempt a WHERE verdict = 'passed' AND (draft > 1 OR number > 1)
          AND (draft > 1 OR EXISTS (SELECT FROM event WHERE ("runId", attempt, type) = (a."runId", a.number, 'sent-back') OFFSET 0))
      ) helped ON (helped."runId", helped.number) = (r.id, r.attempt)
      WHERE ${where} GROUP BY r.verdict, 2, 3, 4`,
    sumUsage(prisma, [{ from: since.getTime(), to: allTime.to }], { projectId, tag }, ["all", "model"]),
  ]);
  const verdicts = { passed: 0, failed: 0, inconclusive: 0, unchecked: 0 };
  const causes: Overview["causes"] = [];
  let unjudged = 0;
  for (const { verdict, cause, judged, runs } of groups) {
    const result = resultOf({ verdict, cause });
    if (result !== null) verdicts[result] += runs;
    if (!judged) unjudged += runs;
    if (verdict === null || result === unchecked) continue;
    const known = causes.find((entry) => entry.cause === cause && entry.verdict === verdict);
    if (known) known.runs += runs;
    else if (cause !== null) causes.push({ cause, verdict, runs });
  }
  const fresh = groups.filter(
    ({ verdict, cause, rechecked }) => verdict !== null && cause !== "budget" && !rechecked,
  );
  return {
    since: since.toISOString(),
    verdicts,
    unjudged,
    stoppedByBudget: causes.find(({ cause }) => cause === "budget")?.runs ?? 0,
    firstDrafts: fresh.reduce((sum, { runs }) => sum + runs, 0),
    firstPasses: fresh.reduce(
      (sum, { verdict, runs, helped }) => sum + (verdict === "passed" ? runs - helped : 0),
      0,
    ),
    causes: causes.sort((a, b) => b.runs - a.runs || a.cause.localeCompare(b.cause)),
    usage: wholeOf(sums),
    models: [...(sums?.("model") ?? [])]
      .map(([model, usage]) => ({ model, usage }))
      .sort((a, b) => b.usage.outputTokens - a.usage.outputTokens),
  };
}
