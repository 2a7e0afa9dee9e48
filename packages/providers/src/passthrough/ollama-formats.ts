import { unknownUsage } from "@crosscheck/core/models/model";
import { countOf, type Fields, fieldsOf, listOf, stringOf } from "@crosscheck/core/parse/loose-json";
import { readRawUsage, readUsage } from "../ollama/chat";
import { chatLine } from "../ollama/replies";
import type { PartialReply } from "../sdk/dialect";
import { readReply } from "../wire-error";
import { embeddingFormat } from "./openai-formats";
import { appendTurn, type EventsReader, type Prompt, unseenTurns, type WireFormat } from "./wire-format";

function reader(): EventsReader {
  const reply: PartialReply = { stop: null, toolCalls: [], usage: unknownUsage, rawUsage: null };
  return {
    *read(event) {
      const line = readReply(chatLine, event);
      const text = line.message?.content ?? stringOf(event.response);
      if (text) yield { channel: "text", text };
      for (const call of line.message?.tool_calls ?? [])
        reply.toolCalls.push({ id: null, name: call.function.name, arguments: call.function.arguments });
      if (!line.done) return;
      reply.stop = line.done_reason ?? "stop";
      reply.rawUsage = readRawUsage(event);
      const generatesNothing = reply.stop === "load" || reply.stop === "unload";
      reply.usage = generatesNothing ? { ...unknownUsage, inputTokens: 0, outputTokens: 0 } : readUsage(line);
    },
    arrived: () => reply,
  };
}

const generating: WireFormat = {
  framing: ({ stream }) => (stream === false ? "whole" : "lines"),
  outputLimit: ({ options }) => countOf(fieldsOf(options).num_predict) || null,
  reader,
};

const restateUsage: NonNullable<WireFormat["answers"]>["restateUsage"] = ({ done }, usage) =>
  done ? Object.entries(usage).map(([name, set]) => ({ path: [name], set })) : [];

function jsonAsked({ format }: Fields): Pick<Prompt, "json"> {
  return format ? { json: format === "json" ? {} : { schema: format } } : {};
}

/** Results follow their calls in order, and most clients give them no id. */
function withoutIds({ role, content, tool_calls: calls }: Fields): Fields {
  return {
    role: stringOf(role)?.toLowerCase(),
    content,
    tool_calls: listOf(calls).map((call) => ({ function: call.function })),
  };
}

export const ollamaChatFormat: WireFormat = {
  ...generating,
  answers: {
    prompt: (request) => ({ messages: listOf(request.messages).map(withoutIds), ...jsonAsked(request) }),
    followUp: appendTurn,
    restateUsage,
  },
};

export const generateFormat: WireFormat = {
  ...generating,
  answers: {
    prompt(request) {
      const { system, prompt, context, raw, suffix } = request;
      // These continue a text, and answer no request.
      if (raw || suffix) return null;
      const messages = [
        ...(system ? [{ role: "system", content: system }] : []),
        ...(listOf(context).length > 0 ? [unseenTurns] : []),
        { role: "user", content: prompt },
      ];
      return { messages, ...jsonAsked(request) };
    },
    followUp: ({ prompt }, answer, words) => ({
      path: ["prompt"],
      set: `${stringOf(prompt) ?? ""}\n\nYou answered:\n${answer}\n\n${words}`,
    }),
    restateUsage,
  },
};

export const embedFormat: WireFormat = embeddingFormat((reply) => [
  readRawUsage(reply),
  reply.prompt_eval_count,
]);
