import { toldPath } from "../case/plan";
import { showsReference } from "../judge/fill-rubric";
import { judgesOf } from "../judge/panel";
import { judgedAs } from "../judge/score";
import { awaits } from "../judge/settle-question";
import { plannerDue } from "../planner/open-clauses";
import type { ProducerStage } from "../targets/draft";
import type { Target } from "../targets/target";
import type { Finding } from "../verifiers/finding";
import { bestDraft, compareDrafts } from "./best-draft";
import type { RunSpec } from "./run-spec";
import { type DraftState, type RunState, standingOf, withoutTests } from "./run-state";

export type Step =
  | { type: "plan" }
  | { type: "produce"; stage: ProducerStage }
  | { type: "verify" | "judge"; draft: DraftState }
  | { type: "ask"; draft: DraftState; finding: Finding }
  | { type: "end" };

/** What an attempt does next. It depends on the events alone, which is why a run can resume from them. */
export function nextStep(spec: RunSpec, state: RunState, target: Pick<Target, "ready" | "revises">): Step {
  const draft = state.drafts.at(-1);
  if (!draft && target.ready) return { type: "produce", stage: "produce" };
  if (!state.planning && !state.fault && needsPlanning(spec)) return { type: "plan" };
  if (draft && !draft.verification) return { type: "verify", draft };
  if (state.fault) return { type: "end" };
  if (!draft) return { type: "produce", stage: "produce" };
  if (draft.transformed && "error" in draft.transformed) return { type: "end" };

  const step =
    questionOn(spec, draft, false) ??
    improve(spec, state, draft, target.revises && !spec.asIs && !draft.final);
  if (step.type !== "end") return step;
  // Tests are asked when no producer is left to hear of them, and of the draft that is delivered anyway.
  return questionOn(spec, bestDraft(state.drafts, spec.settings) ?? draft, true) ?? step;
}

function questionOn(spec: RunSpec, draft: DraftState, isTest: boolean): Step | null {
  const finding = draft.verification?.findings.find(
    (found) =>
      Boolean(found.test) === isTest && found.ask && judgesOf(spec).some((judge) => awaits(found, judge)),
  );
  return finding ? { type: "ask", draft, finding } : null;
}

function improve(spec: RunSpec, state: RunState, draft: DraftState, revises: boolean): Step {
  const failed = standingOf(withoutTests(draft)) === "failed";
  if (failed && draft.stage === "produce" && revises) return { type: "produce", stage: "repair" };
  if (spec.judge === null || spec.plan.useRubric === false) return { type: "end" };

  const judgedBefore = state.drafts.filter((other) => other !== draft && other.score !== null);
  if (!draft.score) {
    const repeats = judgedBefore.some((other) => substance(spec, other) === substance(spec, draft));
    return repeats ? { type: "end" } : { type: "judge", draft };
  }
  const nothingToFix = !failed && judgedAs(draft.score, spec.settings) !== "failed";
  const stalled = judgedBefore.some((other) => compareDrafts(draft, other, spec.settings) <= 0);
  const roundsLeft = judgedBefore.length + 1 < spec.settings.rounds;
  if (nothingToFix || stalled || !roundsLeft || !revises || showsReference(spec)) return { type: "end" };
  return { type: "produce", stage: "revise" };
}

function needsPlanning(spec: RunSpec): boolean {
  return spec.plan.demands === undefined || plannerDue(spec) !== null;
}

/** What the judge would see of a draft, and how it was found: new words around the same file are no news. */
function substance(spec: RunSpec, draft: DraftState): string {
  const reply = toldPath(spec.plan) === null ? draft.reply.trim() : null;
  return JSON.stringify([
    reply,
    spec.tools && draft.transcript?.filter(({ type }) => type === "tool"),
    draft.files.map(({ path, content }) => [path, content.trim()]),
    standingOf(withoutTests(draft)),
  ]);
}
