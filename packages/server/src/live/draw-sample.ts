import { judgeConflict } from "@crosscheck/core/judge/independence";
import { kept } from "../platform/kept";
import type { Services } from "../platform/services";
import type { LiveRun } from "./live-run";

/** A slow judge gets a smaller sample, so that no run waits long for its verdict. */
const mostWaiting = 100;

interface Sampling {
  judge: string;
  percent: number;
  /** How many more may join those that wait. */
  room: number;
}

/** After a budget has stopped a run, none is drawn for an hour or until the budget is raised, so that few end that way. */
const samplingOf = kept(["projects"], async ({ database }, projectId) => {
  const [sampling] = await database.prisma.$queryRaw<Sampling[]>`
    SELECT "sampleJudge" AS judge, "samplePercent" AS percent,
      ${mostWaiting}::int - (SELECT count(*)::int FROM run WHERE reason IS NULL AND "batchId" IS NULL AND purpose = 'live') AS room
    FROM project p WHERE id = ${projectId}::uuid AND "sampleJudge" IS NOT NULL AND NOT EXISTS (
      SELECT FROM run r JOIN attempt a ON (a."runId", a.number) = (r.id, 1)
      WHERE r."projectId" = p.id AND r.cause = 'budget' AND r.pattern IS NOT NULL
        AND a."endedAt" > greatest(now() - interval '1 hour', p."sampleSetAt"))`;
  return sampling;
});

/** Gives a run its project's judge if it is drawn. A failure stands whatever a judge says, so none is. */
export async function drawSample(services: Services, run: LiveRun): Promise<LiveRun> {
  const { spec, ending } = run;
  if (ending.verdict === "failed" || ending.draft === null || run.callIds.length > 1) return run;
  const sampling = await samplingOf(services, run.projectId);
  if (!sampling || sampling.room <= 0 || Math.random() * 100 >= sampling.percent) return run;
  if (judgeConflict({ id: spec.producer ?? "" }, { id: sampling.judge })) return run;
  sampling.room--;
  return { ...run, spec: { ...spec, judge: sampling.judge } };
}
