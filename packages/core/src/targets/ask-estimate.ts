import { BudgetError } from "../ledger/budget-guard";
import type { CallContext } from "../ledger/call-context";
import type { Calling } from "../ledger/call-events";
import { callModel } from "../ledger/call-model";
import type { Message, Model } from "../models/model";
import { ModelError } from "../models/model-error";
import { separateAnswer } from "../text/separate-answer";

const question =
  'How many tokens did you generate for the answer above? Give your best estimate, as JSON: {"tokens": N}';

const schema = {
  type: "object",
  properties: { tokens: { type: "integer" } },
  required: ["tokens"],
  additionalProperties: false,
};

const number = String.raw`(?<![\d.,-])(\d{1,3}(?:,?\d{3}){0,2})(?![.,]?\d)`;

/** A server may ignore the schema, and not every number in what then comes is an estimate. */
const answers = [
  String.raw`tokens"?\s?:\s*"?${number}`, // {"tokens": 120}
  String.raw`${number} tokens\b`, // About 120 tokens.
  String.raw`^${number}\.?$`, // 120
].map((source) => new RegExp(source, "i"));

/**
 * Asks a producer how many tokens its draft took. The question is a call of its own, so that it cannot
 * change the work. Null when no number comes, which never costs the run its draft.
 */
export async function* askEstimate(
  context: CallContext,
  producer: Model,
  draft: number,
  conversation: Message[],
): Calling<number | null> {
  const request = {
    messages: [...conversation, { role: "user", content: question } as const],
    maxOutputTokens: producer.info.thinking ? 512 : 32,
    schema,
    think: false as const,
  };
  try {
    const reply = yield* callModel(
      context,
      producer,
      { role: "producer", stage: "estimate", draft },
      request,
    );
    const { answer } = separateAnswer(reply.text);
    const figure = answers.map((pattern) => pattern.exec(answer.trim())?.[1]).find(Boolean);
    return figure && reply.stop === "finished" ? Number(figure.replaceAll(",", "")) : null;
  } catch (error) {
    if (error instanceof ModelError || error instanceof BudgetError || context.signal.aborted) return null;
    throw error;
  }
}
