import type { Rubric } from "../judge/rubric";
import { shippedRubrics } from "../judge/shipped-rubrics";
import { makePlan } from "../planner/make-plan";
import { type RunSpec, settingsSchema, specVersion } from "../run/run-spec";
import type { RunState } from "../run/run-state";
import type { Registry } from "../verifiers/verifier";
import type { GoodDraft } from "./sample-drafts";
import type { Reading } from "./summarise-audit";

/** `characters` is for one good draft with its task and context, each of which is stored up to twelve times. */
export const auditLimits = { drafts: 30, characters: 100_000 } as const;

/** A run in which the judge alone decides: with no checks, no finding or cap can do its work for it. */
export function auditSpec(
  { task, context, text }: GoodDraft,
  judge: string,
  verifiers: Registry,
  rubric?: Rubric,
): RunSpec {
  const { type } = makePlan({ task }, verifiers);
  return {
    version: specVersion,
    task,
    context,
    plan: { type, checks: [], demands: [] },
    producer: null,
    judge,
    given: { output: text, files: null, usage: { inputTokens: null, outputTokens: null } },
    rubric: rubric ?? shippedRubrics[type],
    settings: settingsSchema.parse({}),
  };
}

/** What such a run shows of its judge. A pass without evidence still has a score to compare. */
export function readingOf({ drafts, ending }: RunState): Reading {
  return {
    score: drafts[0]?.judgeResults[0]?.vote?.composite ?? null,
    outcome: outcomeOf(ending ?? { verdict: null, cause: null }),
  };
}

export function outcomeOf({
  verdict,
  cause,
}: {
  verdict: string | null;
  cause: string | null;
}): Reading["outcome"] {
  if (verdict === "passed" || verdict === "failed") return verdict;
  if (cause === "judge-evidence") return "unsupported";
  return cause === "judge-unreadable" ? "unreadable" : "missing";
}
