import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import type { Services } from "../platform/services";
import type { PlannedRun, RerunRecipe, RunSource } from "./recipe";

/** Fewer than for new runs, since their specifications are loaded before their size is known. */
const runsAtOnce = 50;

export async function rerunRuns(
  { database: { prisma } }: Services,
  { runIds }: RerunRecipe,
): Promise<RunSource> {
  const load = async (ids: string[]): Promise<PlannedRun[]> => {
    const runs = await prisma.run.findMany({
      where: { id: { in: ids } },
      select: { spec: true, caseId: true, position: true, repeat: true },
      orderBy: { id: "asc" },
    });
    return runs.map((run) => ({ ...run, spec: storedSpec(run.spec) }));
  };
  const firsts = await prisma.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT ON (producer, variant) id::text FROM run WHERE id = ANY(${runIds}::uuid[])
    ORDER BY producer, variant, run.id`;
  const samples: RunSpec[] = (await load(firsts.map(({ id }) => id))).map(({ spec }) => spec);
  return {
    size: runIds.length,
    producers: [...new Set(samples.flatMap(({ producer }) => producer ?? []))],
    variants: [...new Set(samples.flatMap(({ variant }) => variant ?? []))],
    samples,
    from: (index) => load(runIds.slice(index, index + runsAtOnce)),
  };
}
