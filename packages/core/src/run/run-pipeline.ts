import { BudgetError } from "../ledger/budget-error";
import { ModelError } from "../models/model-error";
import { runChecks } from "../verifiers/run-checks";
import { unfinishedCall } from "./call-model";
import { cancelled, decide } from "./decide";
import { restoreFiles } from "./draft-files";
import { draftWork } from "./draft-work";
import { judgeDraft } from "./judge-draft";
import { nextStep, type Step } from "./next-step";
import { type ModelAlias, noteAliases } from "./note-aliases";
import { openModels, type RunModels, SameWeightsError } from "./open-models";
import { planAttempt } from "./plan-attempt";
import { adoptDraft, produceDraft } from "./produce-draft";
import { type RunEnvironment, type StepContext, suspend } from "./run-environment";
import type { Fault, PipelineEvent, RunEvent } from "./run-event";
import type { RunSpec } from "./run-spec";
import { applyEvent, foldEvents, latestDraft, planOf } from "./run-state";

/**
 * Takes one attempt from its `history` to its end. Nothing happens between an event and the request for
 * the next, so a consumer that stores `call-started` before asking again never has a call without a row.
 */
export async function* runPipeline(
  spec: RunSpec,
  environment: RunEnvironment,
  history: readonly RunEvent[] = [],
): AsyncGenerator<PipelineEvent, void> {
  const aliases: ModelAlias[] = [];
  const state = foldEvents(history);
  const context: StepContext = {
    schemaRefusers: new Set(),
    ...environment,
    openModel: noteAliases(environment.openModel, (alias) => aliases.push(alias)),
    spec: { ...spec, plan: planOf(spec, state) },
    state,
  };
  if (context.state.ending) return;
  for await (const event of attempt(context)) {
    for (const next of [
      ...aliases.splice(0).map((alias) => ({ type: "answered-as" as const, ...alias })),
      event,
    ]) {
      if (next.type !== "text") context.state = applyEvent(context.state, next);
      if (next.type === "planned") context.spec = { ...spec, plan: next.plan };
      yield next;
    }
  }
}

async function* attempt(context: StepContext): AsyncGenerator<PipelineEvent, void> {
  const { spec, signal, workspace } = context;
  for (const call of context.state.calls) {
    if (call.status === "pending") yield unfinishedCall(call.number, "interrupted");
  }
  if (!spec.given) await restoreFiles(workspace, latestDraft(context.state)?.files ?? []);

  const perform = performer(context);
  let step = nextStep(context.spec, context.state);
  for (; step.type !== "end" && !signal.aborted; step = nextStep(context.spec, context.state)) {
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
  if (delivered && delivered !== context.state.drafts.at(-1)) await restoreFiles(workspace, delivered.files);
  yield { type: "ended", ending };
}

function performer(context: StepContext): (step: Step) => AsyncGenerator<PipelineEvent, void> {
  const { spec } = context;
  let models: RunModels | undefined;

  async function* opened(): AsyncGenerator<PipelineEvent, RunModels> {
    if (models) return models;
    models = await openModels(spec, context.openModel, context.signal);
    yield {
      type: "models-opened",
      producer: models.producer?.info ?? null,
      judges: models.judges.map(({ info }) => info),
      warnings: models.warnings,
    };
    return models;
  }

  return async function* (step) {
    if (step.type === "plan") yield* planAttempt(context, opened);
    if (step.type === "adopt" && spec.given) yield { type: "drafted", draft: adoptDraft(spec.given, spec) };
    if (step.type === "produce") {
      const { producer } = yield* opened();
      if (!producer) throw new Error("the run names no producer");
      yield* produceDraft(context, producer, step.stage);
    }
    if (step.type === "judge") yield* judgeDraft(context, yield* opened(), step.draft);
    if (step.type === "verify") {
      const verification = await (context.verify?.(
        { spec: context.spec, draft: step.draft },
        context.signal,
      ) ?? runChecks(context.spec.plan, draftWork(context, step.draft), context.verifiers));
      yield { type: "verified", draft: step.draft.number, ...verification };
    }
  };
}

function faultOf(error: unknown): Fault {
  if (error instanceof ModelError) return { cause: error.kind, message: error.message };
  if (error instanceof BudgetError) return { cause: "budget", message: error.message };
  if (error instanceof SameWeightsError) return { cause: "same-weights", message: error.message };
  return {
    cause: "internal",
    message: `Crosscheck itself failed: ${error instanceof Error ? error.message : String(error)}`,
  };
}
