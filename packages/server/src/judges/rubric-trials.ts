import { InputError } from "@crosscheck/core/input-error";
import { sameness } from "@crosscheck/core/judge/independence";
import { rubricSchema } from "@crosscheck/core/judge/rubric";
import type { Totals } from "@crosscheck/core/ledger/totals";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { asGiven } from "../batches/draft-runs";
import { type Actor, requireRole } from "../platform/actor";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { findProject } from "../team/projects";
import { findTest, readTest, startTest, type TestRun } from "./judge-test";
import { type PastDraft, pastDrafts, prunedNote } from "./past-drafts";

const requestSchema = z.object({
  rubric: rubricSchema,
  judge: modelIdSchema,
  runs: z.int().min(1).max(50).default(10),
  project: z.string().max(200).nullish(),
});

interface TrialPart {
  /** The past run, as it stood when the trial began. */
  before: PastDraft["run"];
}

/** Null in trials from before runs could be pruned. */
type TrialAbout = Pick<Trial, "pruned"> | null;

export interface Trial {
  id: string;
  judge: string;
  rows: (TrialPart & TestRun & { runId: string })[];
  pending: number;
  /** Past runs that were passed over because their drafts have been pruned. */
  pruned: number;
  usage: Totals;
  /** Of the runs that the judge gave a score. The others say nothing of the rubric. */
  figures: { judged: number; changed: number; reviewed: number; agreeing: number; agreedBefore: number };
}

/** Judges past work by a rubric that is not saved. Reviewed work comes first, since it has a right answer. */
export async function startTrial(
  services: Services,
  actor: Actor,
  input: z.input<typeof requestSchema>,
): Promise<{ id: string }> {
  requireRole(actor, "member", "try rubrics");
  const { rubric, judge, runs: count, project } = parseInput(requestSchema, input);
  const projectId = project ? (await findProject(services.database.prisma, project)).id : undefined;
  // What a verifier failed stays failed under any rubric.
  const upToJudge = {
    projectId,
    OR: [{ cause: null }, { cause: { in: ["score", "panel-split", "judge-evidence", "unchecked"] } }],
  };
  const filters = [
    { ...upToJudge, outcome: { not: null } },
    { ...upToJudge, outcome: null },
  ];
  const runs = [];
  let pruned = 0;
  for await (const past of pastDrafts(services, filters)) {
    if (past === "pruned") {
      pruned++;
      continue;
    }
    const { producer } = past.spec;
    if (producer !== null && sameness({ id: producer }, { id: judge })) continue;
    const spec = {
      ...past.spec,
      // Only the rubric and the judge differ from the past run: no planner adds checks, and no demand is new.
      plan: { demands: [], ...past.spec.plan, useRubric: undefined },
      planner: undefined,
      given: asGiven(past),
      spending: { usageBooked: true as const },
      judge,
      panel: [],
      rubric: { ...rubric, version: 0 },
    };
    if (runs.push({ spec, projectId: past.run.projectId, part: { before: past.run } }) === count) break;
  }
  if (runs.length === 0)
    throw new InputError(
      `There is no past run to try it on. It takes one that passed its checks and that ${judge} did not produce.${prunedNote(pruned)}`,
    );
  return startTest<TrialAbout, TrialPart>(services, actor, { kind: "trial", judge, about: { pruned } }, runs);
}

export async function getTrial(services: Services, id: string): Promise<Trial> {
  const { judge, about, parts } = await findTest<TrialAbout, TrialPart>(services, id, "trial");
  const read = await readTest(services, parts);
  return { id, judge, pruned: about?.pruned ?? 0, ...read, figures: figuresOf(read.rows) };
}

function figuresOf(rows: Trial["rows"]): Trial["figures"] {
  const judged = rows.filter(({ score, verdict }) => score !== null && verdict !== null);
  const reviewed = judged.filter(({ before }) => before.outcome !== null);
  const due = ({ outcome }: TrialPart["before"]): string => (outcome === "good" ? "passed" : "failed");
  return {
    judged: judged.length,
    changed: judged.filter(({ before, verdict }) => verdict !== before.verdict).length,
    reviewed: reviewed.length,
    agreeing: reviewed.filter(({ before, verdict }) => verdict === due(before)).length,
    agreedBefore: reviewed.filter(({ before }) => before.verdict === due(before)).length,
  };
}
