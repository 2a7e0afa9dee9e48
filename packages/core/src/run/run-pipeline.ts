import { BudgetError } from "../ledger/budget-guard";
import { suspend } from "../ledger/call-context";
import { endPendingCalls } from "../ledger/call-model";
import { ModelError } from "../models/model-error";
import { TargetError } from "../targets/target";
import { runChecks } from "../verifiers/run-checks";
import { askQuestions } from "./ask-questions";
import { chooseTarget } from "./choose-target";
import { cancelled, decide } from "./decide";
import { draftRequest } from "./draft-request";
import { judgeDraft } from "./judge-draft";
import { nextStep, type Step } from "./next-step";
import { openModels, type RunModels, SameWeightsError } from "./open-models";
import { planAttempt } from "./plan-attempt";
import { measureDraft, transformDraft } from "./prepare-draft";
import type { RunEnvironment, StepContext } from "./run-environment";
import type { Fault, PipelineEvent, RunEvent } from "./run-event";
import type { RunSpec } from "./run-spec";
import { applyEvent, foldEvents, latestDraft, planOf } from "./run-state";
import { draftWork } from "./verify-draft";

/**
 * Takes one attempt from its `history` to its end. Nothing happens between an event and the request for
 * the next, so a consumer that stores `call-started` before asking again never has a call without a row.
 */
export async function* runPipeline(
  spec: RunSpec,
  environment: RunEnvironment,
  history: readonly RunEvent[] = [],
): AsyncGenerator<PipelineEvent, void> {
  const state = foldEvents(history);
  if (state.ending) return;
  const context: StepContext = {
    schemaRefusers: new Set(),
    ...environment,
    spec: { ...spec, plan: planOf(spec, state) },
    state,
    target: chooseTarget(spec, state.sentBack !== null),
  };
  for await (const event of attempt(context)) {
    if (event.type !== "text") context.state = applyEvent(context.state, event);
    if (event.type === "planned") context.spec = { ...spec, plan: event.plan };
    yield event;
  }
}

async function* attempt(context: StepContext): AsyncGenerator<PipelineEvent, void> {
  const { spec, signal, target } = context;
  yield* endPendingCalls(context.state, "interrupted");
  const latest = latestDraft(context.state);
  if (latest) await target.restore?.(latest, context);

  const perform = performer(context);
  let step = nextStep(context.spec, context.state, target);
  for (; step.type !== "end" && !signal.aborted; step = nextStep(context.spec, context.state, target)) {
    try {
      yield* perform(step);
    } catch (error) {
      if (signal.aborted) break;
      // A step that breaks although it follows a fault would be chosen again for ever.
      if (context.state.fault) throw error;
      yield { type: "faulted", fault: faultOf(error) };
    }
  }
  if (step.type !== "end" && signal.reason === suspend) return;

  const ending = step.type === "end" ? decide(spec, context.state) : cancelled(spec, context.state);
  const delivered = context.state.drafts.find(({ number }) => number === ending.draft);
  if (delivered && delivered !== context.state.drafts.at(-1)) await target.restore?.(delivered, context);
  yield { type: "ended", ending };
}

function performer(context: StepContext): (step: Step) => AsyncGenerator<PipelineEvent, void> {
  const { target, signal } = context;
  let models: RunModels | undefined;

  async function* opened(): AsyncGenerator<PipelineEvent, RunModels> {
    if (models) return models;
    models = await openModels(context.spec, target, context.openModel, signal);
    yield { type: "models-opened", ...models, judges: models.judges.map(({ info }) => info) };
    return models;
  }

  return async function* (step) {
    const { spec, state } = context;
    if (step.type === "plan") yield* planAttempt(context, opened);
    if (step.type === "produce") {
      if (!target.ready) yield* opened();
      const draft = yield* target.draft(draftRequest(spec, state, step.stage), context);
      if (context.mask && draft.stage !== "given" && draft.transcript?.length)
        draft.transcript = await context.mask(draft.transcript);
      yield { type: "drafted", draft: await transformDraft(context, draft) };
    }
    if (step.type === "judge") yield* judgeDraft(context, yield* opened(), step.draft);
    if (step.type === "ask") yield* askQuestions(context, yield* opened(), step.draft, step.finding);
    if (step.type === "verify") {
      const { draft } = step;
      const files = target.files(draft, context);
      const measures = yield* measureDraft(context, draft);
      const verification = await (context.verify?.(
        { spec, draft, hasFiles: files !== null, measures },
        signal,
      ) ?? runChecks(spec.plan, { ...draftWork(spec, draft, files), ...measures }, context.verifiers));
      yield { type: "verified", draft: draft.number, ...verification };
    }
  };
}

function faultOf(error: unknown): Fault {
  if (error instanceof ModelError || error instanceof TargetError)
    return { cause: error.kind, message: error.message };
  if (error instanceof BudgetError) return { cause: "budget", message: error.message };
  if (error instanceof SameWeightsError) return { cause: "same-weights", message: error.message };
  return {
    cause: "internal",
    message: `Crosscheck itself failed: ${error instanceof Error ? error.message : String(error)}`,
  };
}
