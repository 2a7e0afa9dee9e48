import { groupBy } from "@crosscheck/core/batches/result-row";
import { readScale } from "@crosscheck/core/batches/scale-of";
import { type Calibration, calibrate } from "@crosscheck/core/judge/calibrate";
import { splitRubricName } from "@crosscheck/core/judge/rubric";
import { Prisma } from "@crosscheck/db/database";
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

interface Cell {
  scale: string;
  point: number;
  count: number;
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
  const runs = Prisma.sql`r.purpose = 'work' AND r."createdAt" >= ${since}
    ${projectId ? Prisma.sql`AND r."projectId" = ${projectId}::uuid` : Prisma.empty}`;
  // A run repeats its only attempt's result, and an index holds that, so only the few with more are joined.
  // A pass counts as reviewed only if it was drawn at random. One that someone chose to open is no sample.
  const rows = await database.prisma.$queryRaw<Cell[]>`
    SELECT a.scale, floor(a.score)::int AS point,
      CASE WHEN a.verdict = 'passed' OR a.cause = 'score' THEN a.verdict END AS verdict,
      CASE WHEN a.verdict = 'failed' OR i."sampledAt" IS NOT NULL THEN i.outcome END AS outcome,
      count(*)::int AS count, sum(a.score) AS sum
    FROM (
      SELECT id, attempt, scale, score, verdict, cause FROM run r WHERE ${runs} AND status = 'finished' AND attempt = 1
      UNION ALL SELECT r.id, a.number, r.scale, a.score, a.verdict, a.cause
      FROM run r JOIN attempt a ON a."runId" = r.id WHERE ${runs} AND r.attempt > 1
    ) a LEFT JOIN review_item i ON (i."runId", i.attempt) = (a.id, a.attempt) AND i.outcome IS NOT NULL
    WHERE a.score IS NOT NULL AND a.scale IS NOT NULL
      AND (a.verdict IN ('passed', 'failed') OR a.cause IN ('panel-split', 'unchecked'))
    GROUP BY 1, 2, 3, 4`;
  const cells = rows
    .map((row) => ({ ...row, ...partsOf(row.scale) }))
    .sort(
      (a, b) => a.judge.localeCompare(b.judge) || a.rubric.localeCompare(b.rubric) || b.version - a.version,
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
  const scores = [...groupBy(cells, ({ scale }) => scale)].map(([scale, own]) => {
    const count = total(own);
    const histogram = Array.from({ length: 11 }, (_, point) => total(own, (cell) => cell.point === point));
    return {
      ...partsOf(scale),
      count,
      mean: own.reduce((all, { sum }) => all + sum, 0) / count,
      histogram,
    };
  });
  calibrations.sort((a, b) => b.passed.total + b.failed.total - a.passed.total - a.failed.total);
  return { calibrations, scores };
}

function partsOf(scale: string): Pick<ScoreGroup, "judge" | "rubric" | "version"> {
  const { rubric, judge } = readScale(scale);
  const { id, version } = splitRubricName(rubric);
  return { judge, rubric: id, version: Number(version) };
}
