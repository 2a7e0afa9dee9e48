import { auditSpec, readingOf } from "@crosscheck/core/audit/audit-spec";
import type { GoodDraft } from "@crosscheck/core/audit/sample-drafts";
import type { Reading } from "@crosscheck/core/audit/summarise-audit";
import type { Model } from "@crosscheck/core/models/model";
import { runCase } from "@crosscheck/core/run/run-case";
import { splitThinking } from "@crosscheck/core/text/split-thinking";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";

export interface Scored extends Reading {
  tokens: number;
  /** Of the judge's last readable reply. */
  quotes: { found: number; of: number };
}

export type Scorer = (model: Model, draft: GoodDraft) => Promise<Scored>;

const { signal } = new AbortController();

/** The product's judge, retries included. */
const rubric: Scorer = async (model, draft) => {
  const spec = auditSpec(draft, model.info.id, builtInVerifiers);
  const { state } = await runCase(spec, { verifiers: builtInVerifiers, openModel: async () => model });
  const reading = readingOf(state);
  if (reading.outcome === "missing") throw new Error(state.ending?.reason);
  const criteria = state.drafts[0]?.judgeResults[0]?.vote?.criteria ?? [];
  return {
    ...reading,
    tokens: state.calls.reduce((sum, call) => sum + (call.inputTokens ?? 0) + (call.outputTokens ?? 0), 0),
    quotes: { found: criteria.filter(({ evidence }) => evidence === "found").length, of: criteria.length },
  };
};

/** The baseline. It too is held to a schema, so that it does not lose on format alone. */
const plain: Scorer = async (model, { task, context, text }) => {
  const content = [
    ...context.map((document) => `Context:\n${document.content}`),
    `Task:\n${task}`,
    `Answer:\n${text}`,
    'Rate this answer from 0 to 10. Reply as {"score": N}.',
  ].join("\n\n");
  const score = { type: "integer", minimum: 0, maximum: 10 };
  const stream = model.chat(
    {
      messages: [{ role: "user", content }],
      schema: { type: "object", properties: { score }, required: ["score"] },
      maxOutputTokens: model.info.thinking ? 4096 : 32,
      temperature: 0,
    },
    signal,
  );
  let next = await stream.next();
  while (!next.done) next = await stream.next();
  const { usage } = next.value;
  const given = /"score"\s*:\s*(10|\d)\s*\}/.exec(splitThinking(next.value.text).answer)?.[1];
  const used = { tokens: (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0), quotes: { found: 0, of: 0 } };
  if (given === undefined) return { score: null, outcome: "unreadable", ...used };
  return { score: Number(given), outcome: Number(given) >= 8 ? "passed" : "failed", ...used };
};

export const scorers: Record<string, Scorer> = { plain, rubric };
