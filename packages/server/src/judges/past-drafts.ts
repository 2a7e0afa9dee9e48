import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { type DraftState, foldEvents, planOf } from "@crosscheck/core/run/run-state";
import { plural } from "@crosscheck/core/text/format";
import type { Prisma } from "@crosscheck/db/database";
import type { Services } from "../platform/services";
import { findRun } from "../runs/get-run";
import { loadEvents } from "../runs/load-events";

const select = {
  id: true,
  projectId: true,
  title: true,
  attempt: true,
  verdict: true,
  cause: true,
  score: true,
  scale: true,
  outcome: true,
} as const;

export interface PastDraft {
  run: Prisma.RunGetPayload<{ select: typeof select }>;
  /** With the plan of the draft's attempt. */
  spec: RunSpec;
  draft: DraftState;
}

/** How many of the latest runs are looked through for each filter. */
const reach = 200;

/** Follows the sentence that says no draft was found. */
export function prunedNote(pruned: number): string {
  return pruned === 0 ? "" : ` The drafts of ${plural(pruned, "run")} have been pruned.`;
}

/**
 * The delivered drafts of recent work, newest first within each filter in turn, and one for each task. A
 * pruned run on the way gives "pruned".
 */
export async function* pastDrafts(
  services: Services,
  filters: Prisma.RunWhereInput[],
): AsyncGenerator<PastDraft | "pruned"> {
  const { prisma } = services.database;
  const tasks = new Set<string>();
  for (const filter of filters) {
    const where = { purpose: "work", status: "finished", ...filter } as const;
    for (const run of await prisma.run.findMany({ where, select, orderBy: { id: "desc" }, take: reach })) {
      const { spec, prunedAt } = await findRun(services, run.id);
      if (tasks.has(spec.task)) continue;
      if (prunedAt) {
        yield "pruned";
        continue;
      }
      const state = foldEvents(await loadEvents(prisma, { runId: run.id, attempt: run.attempt }));
      const draft = state.drafts.find(({ number }) => number === state.ending?.draft);
      if (!draft) continue;
      tasks.add(spec.task);
      yield { run, spec: { ...spec, plan: planOf(spec, state) }, draft };
    }
  }
}
