import Big from "big.js";
import { valueText } from "../case/variables";
import { BudgetError } from "../ledger/budget-guard";
import type { Calling } from "../ledger/call-events";
import { callModel } from "../ledger/call-model";
import { ModelError } from "../models/model-error";
import type { Draft } from "../targets/draft";
import { type Output, runTransform, subjectOf } from "../verifiers/check-subject";
import { findDeliverable } from "../verifiers/run-checks";
import type { Embedded, Measures } from "../verifiers/verifier";
import type { StepContext } from "./run-environment";
import { draftWork } from "./verify-draft";

/** Applies the case's transform. Its result is the reply from then on, for verifiers, judges and pages alike. */
export async function transformDraft({ spec, verifiers }: StepContext, draft: Draft): Promise<Draft> {
  if (spec.plan.transform === undefined) return draft;
  const raw = draft.raw ?? draft.reply;
  let output: Output = { value: raw };
  for (const code of [spec.plan.transform].flat())
    if (output.error === undefined)
      output = await runTransform(code, output.value, draftWork(spec, draft, null), verifiers);
  return {
    ...draft,
    raw,
    transformed: output,
    ...(output.error === undefined && { reply: valueText(output.value) }),
  };
}

/** What verifiers need and cannot find out, since they see no ledger and call no model. */
export async function* measureDraft(context: StepContext, draft: Draft): Calling<Measures> {
  const { spec, verifiers, target } = context;
  const work = draftWork(spec, draft, target.files(draft, context));
  const embeddings: Record<number, Embedded> = {};
  for (const [index, check] of spec.plan.checks.entries()) {
    const wanted = verifiers.find(({ id }) => id === check.verifier)?.embeds?.(check.options);
    if (!wanted) continue;
    const subject = (await subjectOf(check, work, verifiers)) ?? {
      value: (await findDeliverable(spec.plan, work, check.file)).text,
    };
    if (subject.error !== undefined) embeddings[index] = subject;
    else if (subject.value !== null)
      embeddings[index] = yield* embed(context, draft, wanted.model, valueText(subject.value), wanted.texts);
  }

  const calls = context.state.calls.filter(
    (call) =>
      call.role === "producer" &&
      call.draft === draft.number &&
      call.stage !== "estimate" &&
      // A call that was stopped, which alone is cancelled with a reason, made its part of the draft too.
      (call.status === "completed" || (call.status === "cancelled" && call.error !== null)),
  );
  const total = (amounts: (number | string | null)[]): Big | null =>
    amounts.reduce<Big | null>(
      (sum, amount) => (sum && amount !== null ? sum.plus(amount) : null),
      amounts.length > 0 ? new Big(0) : null,
    );
  return {
    durationMs: total(calls.map(({ durationMs }) => durationMs))?.toNumber() ?? null,
    costUsd: total(calls.map(({ costUsd }) => costUsd))?.toFixed() ?? null,
    embeddings,
  };
}

async function* embed(
  context: StepContext,
  { number }: Draft,
  id: string,
  text: string,
  others: string[],
): Calling<Embedded> {
  // Providers refuse an empty text.
  if (text === "") return { vectors: [text, ...others].map(() => []) };
  const messages = [text, ...others].map((content) => ({ role: "user" as const, content }));
  try {
    const model = await context.openModel(id, context.signal, "embedding");
    const purpose = { role: "judge", stage: "embed", draft: number } as const;
    const { vectors } = yield* callModel(context, model, purpose, { messages, maxOutputTokens: 0 });
    return vectors ? { vectors } : { error: `${id} gave no embeddings` };
  } catch (error) {
    if (context.signal.aborted || !(error instanceof ModelError || error instanceof BudgetError)) throw error;
    return { error: error.message };
  }
}
