import { hidesPath } from "../case/plan";
import { pathOf } from "../case/stored-traits";
import { combineVotes } from "../judge/compute-score";
import { openDemands } from "../judge/coverage";
import { filledRubric } from "../judge/fill-rubric";
import { type AliasedModel, answerConflict, type Identity, sharedAlias } from "../judge/independence";
import type { JudgeBrief } from "../judge/judge-request";
import { judgeKey } from "../judge/panel";
import { judgedAs } from "../judge/score";
import { shortenTranscript } from "../judge/shorten-transcript";
import { ModelError } from "../models/model-error";
import { type Deliverable, findDeliverable } from "../verifiers/run-checks";
import { askJudge } from "./ask-judge";
import { judgeResultOf } from "./judge-result";
import { type RunModels, SameWeightsError } from "./open-models";
import type { StepContext } from "./run-environment";
import type { PipelineEvent, RunEvent } from "./run-event";
import type { RunSpec } from "./run-spec";
import { type DraftState, withoutTests } from "./run-state";
import { draftWork } from "./verify-draft";

/** Ends the judging of a draft on which every judge has been heard. */
export function tallyVotes(spec: RunSpec, { number, judgeResults }: DraftState): RunEvent {
  const faults = judgeResults.flatMap(({ fault }) => fault ?? []);
  const [first, ...others] = judgeResults.flatMap(({ vote, fault }) => (vote && !fault ? vote : []));
  if (!first)
    return { type: "faulted", fault: faults[0] ?? { cause: "internal", message: "No judge was heard" } };
  if (judgeResults.length === 1) return { type: "scored", draft: number, score: first };

  const score = combineVotes(judgeKey(spec) ?? "", [first, ...others]);
  // One vote against the others would split the panel, so a missing one matters unless it is split already.
  if (faults.length === 0 || judgedAs(score, spec.settings) === "inconclusive")
    return { type: "scored", draft: number, score };
  const message = `Only ${others.length + 1} of ${judgeResults.length} votes count, so a missing one could change the result. ${faults[0]?.message}`;
  return { type: "faulted", fault: { cause: "panel-incomplete", message } };
}

/** Asks the next judge that has not yet voted on the draft or, when all have, counts the votes. */
export async function* judgeDraft(
  context: StepContext,
  models: RunModels,
  draft: DraftState,
): AsyncGenerator<PipelineEvent, void> {
  refuseSharedAliases(context, models);
  const next = models.judges.find(({ info: { id } }) => {
    const { vote, fault } = judgeResultOf(draft.judgeResults, id);
    return !vote && !fault;
  });
  if (!next) {
    yield tallyVotes(context.spec, draft);
    return;
  }
  const brief = await briefOn(context, draft);
  const [deliverable] = brief.texts;
  // A file known to be missing is bad work. One that is no text, or was not supplied, says nothing of the work.
  const asksForFile = context.spec.plan.checks.map((check) => pathOf(check) !== null);
  const missing = draft.verification?.findings.some(
    ({ check, status }) => asksForFile[check] && status === "failed",
  );
  if (deliverable.text === null && !missing) {
    const message = `The judge has nothing to read: ${deliverable.path} was not supplied or is not text. Supply its text, or run without a judge.`;
    yield { type: "faulted", fault: { cause: "nothing-to-judge", message } };
    return;
  }
  try {
    yield* askJudge(context, next, draft, brief);
  } catch (error) {
    if (!(error instanceof ModelError) || context.signal.aborted) throw error;
    yield {
      type: "abstained",
      draft: draft.number,
      judge: next.info.id,
      fault: { cause: error.kind, message: error.message },
    };
  }
}

export async function briefOn(context: StepContext, draft: DraftState): Promise<JudgeBrief> {
  const { task, system, plan, producer } = context.spec;
  const demands = openDemands(plan);
  const work = draftWork(context.spec, draft, context.target.files(draft, context));
  const files: Deliverable[] = [];
  for (const check of plan.checks.filter((check) => pathOf(check) !== null)) {
    const file = await findDeliverable({ ...plan, checks: [check] }, work);
    // The judge's words go to the producer, so it must not hear of a missing file that only a test names.
    if (file.text !== null || !hidesPath(check)) files.push(file);
  }
  const [first = { path: null, text: work.reply }, ...further] = files;
  const cited = draft.verification?.claims.flatMap(({ step }) => step ?? []) ?? [];
  // Otherwise a producer's own transcript adds only its files, and what earlier judges said.
  const steps = draft.stop === null || context.spec.messages || context.spec.tools ? work.transcript : null;
  return {
    task,
    system: demands.some((demand) => demand.system) ? system : undefined,
    demands,
    context: work.context,
    notes: context.state.sentBack?.notes ?? [],
    texts: [first, ...further],
    transcript: steps ? shortenTranscript(steps, cited) : undefined,
    findings: withoutTests(draft).verification?.findings ?? [],
    unsourced: draft.verification?.unsourced?.map(({ text }) => text),
    rubric: filledRubric(context.spec),
    producer: context.spec.model ?? producer,
  };
}

/** Runs before any vote is counted, so a reply that came from the producer's model never becomes a score. */
export function refuseSharedAliases({ spec, state }: StepContext, models: RunModels): void {
  const aliased = (model: Identity): AliasedModel => ({
    ...model,
    answeredBy: state.aliases.filter((alias) => alias.model === model.id).map(({ name }) => name),
  });
  const judges = models.judges.map(({ info }) => aliased(info));
  for (const [index, judge] of judges.entries()) {
    const conflict =
      !spec.selfJudged &&
      spec.producer &&
      answerConflict(aliased(models.producer ?? { id: spec.producer }), judge);
    if (conflict) throw new SameWeightsError(conflict);
    const twin = judges.slice(0, index).find((other) => sharedAlias(judge, other));
    if (twin)
      throw new SameWeightsError(
        `The replies of the judges ${twin.id} and ${judge.id} came from one model, which would vote twice. Take one off the panel.`,
      );
  }
}
