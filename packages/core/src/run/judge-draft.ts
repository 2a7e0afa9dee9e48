import { hidesPath } from "../case/plan";
import { openDemands } from "../judge/coverage";
import { type AliasedModel, answerConflict, type Identity, sharedAlias } from "../judge/independence";
import type { JudgeBrief } from "../judge/judge-request";
import { ModelError } from "../models/model-error";
import { type Deliverable, findDeliverable } from "../verifiers/run-checks";
import { askJudge } from "./ask-judge";
import { draftWork } from "./draft-work";
import { judgeResultOf } from "./judge-result";
import { type RunModels, SameWeightsError } from "./open-models";
import type { StepContext } from "./run-environment";
import type { PipelineEvent } from "./run-event";
import type { DraftState } from "./run-state";
import { tallyVotes } from "./tally-votes";
import { withoutTests } from "./without-tests";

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
  const missing = draft.verification?.findings.some(
    ({ verifier, status }) => verifier === "file" && status === "failed",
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

async function briefOn(context: StepContext, draft: DraftState): Promise<JudgeBrief> {
  const { task, system, context: documents, plan, rubric, producer } = context.spec;
  const demands = openDemands(plan);
  const work = draftWork(context, draft);
  const files: Deliverable[] = [];
  for (const check of plan.checks.filter(({ verifier }) => verifier === "file")) {
    const file = await findDeliverable({ ...plan, checks: [check] }, work);
    // The judge's words go to the producer, so it must not hear of a missing file that only a test names.
    if (file.text !== null || !hidesPath(check)) files.push(file);
  }
  const [first = { path: null, text: work.reply }, ...further] = files;
  return {
    task,
    system: demands.some((demand) => demand.system) ? system : undefined,
    demands,
    context: documents,
    notes: context.state.sentBack?.notes ?? [],
    texts: [first, ...further],
    findings: withoutTests(draft).verification?.findings ?? [],
    rubric,
    producer,
  };
}

/** Runs before any vote is counted, so a reply that came from the producer's model never becomes a score. */
function refuseSharedAliases({ spec, state }: StepContext, models: RunModels): void {
  const aliased = (model: Identity): AliasedModel => ({
    ...model,
    answeredBy: state.aliases.filter((alias) => alias.model === model.id).map(({ name }) => name),
  });
  const judges = models.judges.map(({ info }) => aliased(info));
  for (const [index, judge] of judges.entries()) {
    const conflict =
      spec.producer && answerConflict(aliased(models.producer?.info ?? { id: spec.producer }), judge);
    if (conflict) throw new SameWeightsError(conflict);
    const twin = judges.slice(0, index).find((other) => sharedAlias(judge, other));
    if (twin)
      throw new SameWeightsError(
        `The replies of the judges ${twin.id} and ${judge.id} came from one model, which would vote twice. Take one off the panel.`,
      );
  }
}
