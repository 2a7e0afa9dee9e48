import type { ChatRequest } from "@crosscheck/core/models/model";
import type { ProducerSettings, SettingName } from "@crosscheck/core/models/producer-settings";
import type { OpenAI } from "openai";
import type { Connection } from "../sdk/connection";
import type { Dialect, Exchange, Target } from "../sdk/dialect";
import { quote } from "../sdk/explain-failure";
import type { Refusal } from "../sdk/explain-refusal";
import type { WireError } from "../wire-error";
import { ChunkReader } from "./chunk-reader";
import { chatBody, responsesBody } from "./request-bodies";
import { ResponseReader } from "./response-reader";

/** OpenAI names the other route. Azure says only that this one is not for the model. */
const needsResponses = /\/responses|responses api|chatCompletion operation does not work/i;
/** The route is missing, is not for this model, or is outside the key's scopes. */
const lacksResponses =
  /\bresponses\b|(?:model|operation|api version) (?:is )?(?:not supported|unsupported)|OperationNotSupported/i;

/** OpenAI's own hosts get the Responses API, and others Chat Completions, until they ask for the other. */
export function usesResponses({ host, refused }: Target): boolean {
  return !refused.has("responses") && (host === "openai" || host === "azure" || refused.has("chat"));
}

/** The Responses API has none of these, so a request with one goes to Chat Completions. */
const chatOnly: SettingName[] = ["seed", "stop", "topK", "frequencyPenalty", "presencePenalty"];

function lacks(
  { refused, software }: Target,
  { toolChoice = "auto" }: ProducerSettings,
): ReturnType<Dialect["lacks"]> {
  // Ollama takes these two and ignores them.
  if (software === "ollama") return ["topK", toolChoice !== "auto" && "toolChoice"];
  return refused.has("chat") && !refused.has("responses") ? chatOnly : [];
}

/** For a refusal that is about which of OpenAI's two APIs was used. Null for the rest. */
export function explainRoute(error: WireError, target: Target, body: object): Refusal | null {
  const { status, fault } = error;
  if (fault !== "status" || ![400, 401, 403, 404, 405, 501].includes(status ?? 0)) return null;
  const { info, refused } = target;
  const [said, all] = [quote(error), `${error.codes} ${error.message.slice(0, 2000)}`];
  const next = (field: string, message: string): Refusal => ({
    kind: "rejected",
    retryable: true,
    retryAfterMs: 0,
    field,
    message: `${info.id} ${message}`,
  });
  if ("input" in body) {
    const noRoute = (status ?? 0) >= 404 && !/model|deployment/i.test(all);
    return noRoute || lacksResponses.test(all)
      ? next("responses", `cannot use the Responses API here (${said}). Later requests use Chat Completions.`)
      : null;
  }
  if (!needsResponses.test(all)) return null;
  if (!refused.has("responses"))
    return next("chat", `needs the Responses API (${said}). Later requests use it.`);
  if ("tools" in body && body.tools && /reasoning_effort/.test(all) && !refused.has("reasoningWithTools"))
    return next(
      "reasoningWithTools",
      `takes tools here only without reasoning (${said}). Later requests with tools turn it off.`,
    );
  const message = `${info.id} needs the Responses API, which its endpoint has refused (${said}). Allow /responses there, or choose another model.`;
  return { kind: "rejected", retryable: false, message };
}

/** Loaded on first use, so that a command that calls no such model does not pay for it. */
async function connect({ clientOptions }: Connection): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  return new OpenAI({ ...clientOptions, adminAPIKey: null, organization: null, project: null });
}

export const openAiDialect: Dialect = {
  headers: (apiKey) => ({ ...(apiKey && { authorization: `Bearer ${apiKey}` }) }),
  listModels: async (connection) => (await connect(connection)).models.list().asResponse(),
  exchange(target, request) {
    const needsChat = chatOnly.some((name) => request.settings?.[name] !== undefined);
    return (usesResponses(target) && !needsChat ? responses : chatCompletions)(target, request);
  },
  lacks,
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
