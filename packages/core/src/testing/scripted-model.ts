import { shippedRubrics } from "../judge/shipped-rubrics";
import { type ChatReply, type ChatRequest, type Model, type ModelInfo, unknownUsage } from "../models/model";
import type { Proposal } from "../planner/proposal";

export type ScriptedTurn = string | Error | Partial<ChatReply> | "hang";

export interface ScriptedModel extends Model {
  requests: ChatRequest[];
}

/** For tests: gives the turns in order, records its requests, and throws when it runs out. */
export function scriptedModel(
  id: string,
  turns: ScriptedTurn[],
  info: Partial<ModelInfo> = {},
): ScriptedModel {
  const requests: ChatRequest[] = [];
  return {
    requests,
    info: {
      id,
      weights: id,
      architecture: null,
      parameters: null,
      tools: false,
      thinking: false,
      contextTokens: null,
      ...info,
    },
    async *chat(request, signal) {
      const turn = turns[requests.push(request) - 1];
      if (turn === undefined) throw new Error(`${id} has no reply for request ${requests.length}`);
      if (turn instanceof Error) throw turn;
      if (turn === "hang") {
        yield { channel: "text", text: "Let me see" };
        if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
        throw signal.reason;
      }
      const reply: ChatReply = {
        text: "",
        thinking: "",
        toolCalls: [],
        stop: "finished",
        usage: { ...unknownUsage, inputTokens: 100, outputTokens: 200 },
        rawUsage: null,
        ...(typeof turn === "string" ? { text: turn } : turn),
      };
      if (reply.text) yield { channel: "text", text: reply.text };
      return reply;
    },
  };
}

/** The same model, writing four characters at a time. */
export function inPieces(model: Model): Model {
  return {
    ...model,
    async *chat(request, signal) {
      const stream = model.chat(request, signal);
      let next = await stream.next();
      while (!next.done) next = await stream.next();
      for (const channel of ["thinking", "text"] as const)
        for (const [text] of next.value[channel].matchAll(/.{1,4}/gsu)) yield { channel, text };
      return next.value;
    },
  };
}

/** A judge's reply that gives every criterion `score`, apart from those in `others`. The default quote is in every `listOf`. */
export function gradesOf(score: number, others: Record<string, number> = {}, quote = "1. Apples"): string {
  const grade = (id: string): unknown => ({
    quote,
    reason: `A reason about ${id}.`,
    score: others[id] ?? score,
  });
  return JSON.stringify(Object.fromEntries(shippedRubrics.general.criteria.map(({ id }) => [id, grade(id)])));
}

/** A planner's reply, with the proposals for each open demand in turn: `proposalsOf([{ check: "items", number: 5 }])`. */
export function proposalsOf(...clauses: Partial<Proposal>[][]): string {
  return JSON.stringify(Object.fromEntries(clauses.map((proposals, index) => [index + 1, proposals])));
}

/** Words that are really in the draft that a judge's request shows, to pass to `gradesOf`. */
export function quoteIn({ messages }: { messages: { content: string }[] }): string {
  return /^Draft:\n`+\n\s*(?:`.*\n)?(.{1,60})(?!\S)/m.exec(messages.at(-1)?.content ?? "")?.[1] ?? "";
}

const fruits = ["Apples", "Bananas", "Cherries", "Dates", "Figs", "Grapes", "Kiwis", "Lemons"];

/** A numbered list of up to eight different items. */
export function listOf(count: number, remark = "are worth keeping in the kitchen"): string {
  return fruits
    .slice(0, count)
    .map((fruit, index) => `${index + 1}. ${fruit} ${remark}.`)
    .join("\n");
}
