import type { ChatRequest } from "@crosscheck/core/models/model";
import type { OpenAI } from "openai";
import type { Connection } from "../sdk/connection";
import type { Dialect, Exchange, Target } from "../sdk/dialect";
import { chatBody } from "./chat-body";
import { ChunkReader } from "./chunk-reader";
import { explainRoute, usesResponses } from "./explain-route";
import { ResponseReader } from "./response-reader";
import { responsesBody } from "./responses-body";

/** Loaded on first use, so that a command that calls no such model does not pay for it. */
async function connect({ clientOptions }: Connection): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  return new OpenAI({ ...clientOptions, adminAPIKey: null, organization: null, project: null });
}

export const openAiDialect: Dialect = {
  headers: (apiKey) => ({ ...(apiKey && { authorization: `Bearer ${apiKey}` }) }),
  listModels: async (connection) => (await connect(connection)).models.list().asResponse(),
  exchange: (target, request) => (usesResponses(target) ? responses : chatCompletions)(target, request),
  explainRoute,
};

function responses(target: Target, request: ChatRequest): Exchange {
  const body = responsesBody(target, request);
  const reader = new ResponseReader();
  return {
    body,
    async *stream(connection) {
      for await (const event of await (await connect(connection)).responses.create(body))
        yield* reader.read(event);
    },
    arrived: () => reader.arrived(),
  };
}

function chatCompletions(target: Target, request: ChatRequest): Exchange {
  const body = chatBody(target, request);
  const reader = new ChunkReader();
  return {
    body,
    async *stream(connection) {
      for await (const chunk of await (await connect(connection)).chat.completions.create(body))
        yield* reader.read(chunk);
    },
    arrived: (broken) => reader.arrived(broken),
  };
}
