import { countOf, type Fields, fieldsOf, listOf, stringOf } from "@crosscheck/core/parse/loose-json";
import { ChunkReader } from "../openai/chunk-reader";
import { readUsage } from "../openai/read-usage";
import { ResponseReader } from "../openai/response-reader";
import {
  appendTurn,
  type EventsReader,
  jsonAsked,
  streamIfAsked,
  turnAfter,
  unseenTurns,
  type WireFormat,
} from "./wire-format";

const choicesOf = ({ n }: Fields): number => countOf(n) || 1;

export const chatFormat: WireFormat = {
  framing: streamIfAsked,
  outputLimit(request) {
    const limit = countOf(request.max_completion_tokens ?? request.max_tokens);
    return limit && limit * choicesOf(request);
  },
  reader() {
    const reader = new ChunkReader();
    return {
      read: (chunk) =>
        reader.read({ ...chunk, choices: listOf(chunk.choices).filter(({ index }) => !index) }),
      arrived: (broken) => reader.arrived(broken),
    };
  },
  askForUsage: ({ stream, stream_options: options }) =>
    stream === true && !fieldsOf(options).include_usage
      ? { path: ["stream_options", "include_usage"], set: true }
      : null,
  answers: {
    prompt({ messages, modalities, response_format: given }) {
      if (Array.isArray(modalities) && modalities.some((kind) => kind !== "text")) return null;
      const format = fieldsOf(given);
      return { messages: listOf(messages), ...jsonAsked({ ...format, ...fieldsOf(format.json_schema) }) };
    },
    followUp: (request, answer, words) =>
      choicesOf(request) > 1 ? null : appendTurn(request, answer, words),
    restateUsage: (chunk, usage) => (chunk.usage ? [{ path: ["usage"], set: usage }] : []),
  },
};

const itemsOf = ({ input }: Fields): Fields[] =>
  typeof input === "string" ? [{ role: "user", content: input }] : listOf(input);

export const responsesFormat: WireFormat = {
  framing: streamIfAsked,
  outputLimit: (request) => countOf(request.max_output_tokens) || null,
  reader() {
    const reader = new ResponseReader();
    return {
      read: (event) => reader.read(event.type ? event : { object: "response", ...event }),
      arrived: () => reader.arrived(),
    };
  },
  problem: ({ background, stream }) =>
    background && !stream
      ? 'A background response could be neither booked nor fetched here. Leave out "background", or stream it.'
      : null,
  answers: {
    prompt: (request) => ({
      messages: [
        ...(stringOf(request.instructions) ? [{ role: "system", content: request.instructions }] : []),
        ...(request.previous_response_id || request.conversation ? [unseenTurns] : []),
        ...itemsOf(request),
      ],
      ...jsonAsked(fieldsOf(fieldsOf(request.text).format)),
    }),
    steps: (event) =>
      listOf(fieldsOf(event.response ?? event).output).filter(({ type }) =>
        /_(?:call|request)$/.test(`${type}`),
      ),
    followUp(request, answer, words) {
      // The provider would add both drafts to the application's conversation.
      if (request.conversation) return null;
      const turn = turnAfter(answer, words);
      return Array.isArray(request.input)
        ? { path: ["input"], append: turn }
        : { path: ["input"], set: [...itemsOf(request), ...turn] };
    },
    restateUsage(event, usage) {
      if (fieldsOf(event.response).usage) return [{ path: ["response", "usage"], set: usage }];
      return event.usage ? [{ path: ["usage"], set: usage }] : [];
    },
  },
};

/** For a route that generates nothing. `countsOf` gives the reply's usage fields, and the input's count in them. */
export function embeddingFormat(countsOf: (reply: Fields) => [Fields | null, unknown]): WireFormat {
  return {
    framing: () => "whole",
    outputLimit: () => 0,
    reader(): EventsReader {
      let counts: ReturnType<typeof countsOf> | undefined;
      return {
        read(reply) {
          counts = countsOf(reply);
          return [];
        },
        arrived: () => ({
          stop: counts ? "stop" : null,
          toolCalls: [],
          usage: readUsage({ prompt_tokens: counts?.[1], completion_tokens: 0 }),
          rawUsage: counts?.[0] ?? null,
        }),
      };
    },
  };
}

export const embeddingsFormat: WireFormat = embeddingFormat(({ usage }) => {
  const counts = fieldsOf(usage);
  return [usage ? counts : null, counts.prompt_tokens ?? counts.total_tokens];
});
