import { groupBy } from "@crosscheck/core/batches/result-row";
import { type Calibration, calibrate } from "@crosscheck/core/judge/calibrate";
import { Prisma } from "@crosscheck/db/database";
import { idBefore } from "../ledger/estimates";
import { querySums } from "../ledger/rollup-rows";
import type { Services } from "../platform/services";

/** The delivered drafts' scores from one judge under one version of one rubric. */
export interface ScoreGroup {
  judge: string;
  rubric: string;
  version: number;
  count: number;
  mean: number;
  /** How many scores are in each whole point, from 0 to 10. */
  histogram: number[];
}

export interface JudgeFigures {
  calibrations: (Calibration & { judge: string })[];
  scores: ScoreGroup[];
}

interface Cell extends Omit<ScoreGroup, "mean" | "histogram"> {
  point: number;
  sum: number;
  /** Null when something other than the judge decided. */
  verdict: "passed" | "failed" | null;
  outcome: "good" | "bad" | null;
}

export async function getJudgeFigures(
  { database }: Services,
  days: number,
  projectId?: string,
): Promise<JudgeFigures> {
  const since = new Date(Date.now() - days * 86_400_000);
  const first = Prisma.sql`${idBefore(since)}::uuid`;
  // A pass counts as reviewed only if it was drawn at random. One that someone chose to open is no sample.
  const cells = await querySums<Cell>(
    database.prisma,
    Prisma.sql`
    SELECT s.judge, s.rubric, s."rubricVersion" AS version, floor(s.composite)::int AS point,
      CASE WHEN a.verdict = 'passed' OR a.cause = 'score' THEN a.verdict::text END AS verdict,
      CASE WHEN a.verdict = 'failed' OR i."sampledAt" IS NOT NULL THEN i.outcome::text END AS outcome,
      count(*)::int AS count, sum(s.composite) AS sum
    FROM run r JOIN attempt a ON a."runId" = r.id
      JOIN score s ON (s."runId", s.attempt, s.draft) = (a."runId", a.number, a.draft)
      LEFT JOIN review_item i ON (i."runId", i.attempt) = (a."runId", a.number) AND i.outcome IS NOT NULL
    WHERE r.purpose = 'work' AND r."createdAt" >= ${since} AND a."runId" > ${first} AND s."runId" > ${first}
      AND (a.verdict IN ('passed', 'failed') OR a.cause IN ('panel-split', 'unchecked'))
      AND ${projectId ? Prisma.sql`r."projectId" = ${projectId}::uuid` : Prisma.sql`true`}
    GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3 DESC`,
  );
  const total = (some: Cell[], where: (cell: Cell) => boolean = () => true): number =>
    some.filter(where).reduce((sum, { count }) => sum + count, 0);

  const decided = cells.filter(({ verdict }) => verdict !== null);
  const calibrations = [...groupBy(decided, ({ judge }) => judge)].map(([judge, own]) => {
    const [passed, failed] = (["passed", "failed"] as const).map((verdict) =>
      own.filter((cell) => cell.verdict === verdict),
    );
    const stratum = (some: Cell[] = []): Calibration["passed"] => ({
      total: total(some),
      good: total(some, ({ outcome }) => outcome === "good"),
      bad: total(some, ({ outcome }) => outcome === "bad"),
    });
    return { judge, ...calibrate(stratum(passed), stratum(failed)) };
  });
  const byScale = groupBy(cells, ({ judge, rubric, version }) => `${rubric}@${version} ${judge}`);
  const scores = [...byScale.values()].map((own) => {
    const { judge, rubric, version } = own[0] as Cell;
    const count = total(own);
    const histogram = Array.from({ length: 11 }, (_, point) => total(own, (cell) => cell.point === point));
    return {
      judge,
      rubric,
      version,
      count,
      mean: own.reduce((all, { sum }) => all + sum, 0) / count,
      histogram,
    };
  });
  calibrations.sort((a, b) => b.passed.total + b.failed.total - a.passed.total - a.failed.total);
  return { calibrations, scores };
}
