import type { Model } from "../models/model";
import { ModelError } from "../models/model-error";
import { applyProposals } from "../planner/apply-proposals";
import { withDemands } from "../planner/make-plan";
import { plannableDemands } from "../planner/open-clauses";
import { plannerRequest } from "../planner/planner-request";
import { callWithSchema } from "./call-with-schema";
import type { StepContext } from "./run-environment";
import type { PipelineEvent } from "./run-event";

/** Has the planner read the demands that are open. It is shown those words and nothing else. */
export async function* planAttempt(
  context: StepContext,
  openModels: () => AsyncGenerator<PipelineEvent, unknown>,
): AsyncGenerator<PipelineEvent, void> {
  const { spec, signal, verifiers } = context;
  const plan = withDemands(spec, verifiers);
  const open = plannableDemands(plan);
  if (spec.planner === undefined || open.length === 0) {
    yield { type: "planned", plan, planner: null, problem: null, refused: [] };
    return;
  }

  // A run that its models would refuse buys no plan.
  yield* openModels();
  const clauses = open.map(({ text }) => text);
  const turn = await context.plannerCache?.take(JSON.stringify([spec.planner, clauses]), signal);
  let reply = turn && "reply" in turn ? turn.reply : null;
  try {
    reply ??= yield* ask(context, await context.openModel(spec.planner, signal), clauses);
  } finally {
    if (turn && "settle" in turn) await turn.settle(reply);
  }
  yield { type: "planned", ...applyProposals(plan, spec.planner, reply, verifiers) };
}

/** The reply's text. Empty where the clauses are too long for the planner. */
async function* ask(
  context: StepContext,
  planner: Model,
  clauses: string[],
): AsyncGenerator<PipelineEvent, string> {
  const purpose = { role: "planner", stage: "plan", draft: 0 } as const;
  try {
    return (yield* callWithSchema(context, planner, purpose, (takesSchema) =>
      plannerRequest(clauses, planner.info, takesSchema, context.verifiers),
    )).text;
  } catch (error) {
    if (error instanceof ModelError && error.kind === "context-overflow") return "";
    throw error;
  }
}
