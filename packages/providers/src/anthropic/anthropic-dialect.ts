import type { Anthropic } from "@anthropic-ai/sdk";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import type {
  ContentBlockParam,
  MessageCreateParamsStreaming,
  MessageParam,
} from "@anthropic-ai/sdk/resources/messages";
import type { ChatRequest, Message } from "@crosscheck/core/models/model";
import { chosenTool } from "@crosscheck/core/models/producer-settings";
import type { Connection } from "../sdk/connection";
import { type Dialect, outputLimit, schemaFor, type Target } from "../sdk/dialect";
import { argumentsToSend } from "../tool-arguments";
import { EventReader } from "./event-reader";

export type AnthropicBody = MessageCreateParamsStreaming & {
  temperature?: number;
  top_p?: number;
  top_k?: number;
};

/** Current models refuse a temperature, so only one that the user set is sent. */
function messageBody(target: Target, request: ChatRequest): AnthropicBody {
  const schema = schemaFor(target, request);
  const system = request.messages.filter(({ role }) => role === "system").map(({ content }) => content);
  const quiet = request.think === false && target.info.thinking && !target.refused.has("thinking");
  const { settings = {} } = request;
  const { reasoningEffort, toolChoice } = settings;
  const effort = reasoningEffort === "none" || reasoningEffort === "minimal" ? undefined : reasoningEffort;
  const format = schema && ({ type: "json_schema", schema: supportedPart(schema) } as const);
  const named = chosenTool(settings);
  const mode = toolChoice === "required" ? "any" : (toolChoice as "auto" | "none" | undefined);
  return {
    model: target.name,
    max_tokens: outputLimit(target, request),
    stream: true,
    system: system.join("\n\n") || undefined,
    messages: toTurns(request.messages.filter(({ role }) => role !== "system")),
    tools: request.tools?.length
      ? request.tools.map(({ parameters, ...tool }) => ({
          ...tool,
          input_schema: { ...parameters, type: "object" },
        }))
      : undefined,
    tool_choice: named ? { type: "tool", name: named } : mode && { type: mode },
    temperature: settings.temperature,
    top_p: settings.topP,
    top_k: settings.topK,
    stop_sequences: settings.stop,
    output_config: (format ?? effort) && { format, effort },
    thinking: quiet || reasoningEffort === "none" ? { type: "disabled" } : undefined,
  };
}

/** The API refuses bounds on numbers and lengths, which the SDK moves into descriptions. */
function supportedPart(schema: Record<string, unknown>): Record<string, unknown> {
  try {
    return transformJSONSchema(schema);
  } catch {
    // The server says what is wrong with it.
    return schema;
  }
}

/** The results of one reply's tools must share one turn, and no turn may be empty. */
function toTurns(messages: Message[]): MessageParam[] {
  const turns: { role: "user" | "assistant"; content: ContentBlockParam[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = toBlocks(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

function toBlocks(message: Message): ContentBlockParam[] {
  const { content } = message;
  if (message.role === "tool") return [{ type: "tool_result", tool_use_id: message.call.id ?? "", content }];
  const text: ContentBlockParam[] = content.trim() === "" ? [] : [{ type: "text", text: content }];
  const calls = message.role === "assistant" ? (message.toolCalls ?? []) : [];
  if (calls.length === 0) return text;
  // Signed thinking must come back unchanged and in its place, so each call brings the blocks before it.
  const signed = calls.some((call) => call.echo);
  return [
    ...(signed ? [] : text),
    ...calls.flatMap(({ id, name, arguments: given, echo }): ContentBlockParam[] => [
      ...((echo?.before ?? []) as ContentBlockParam[]),
      { type: "tool_use", id: id ?? "", name, input: argumentsToSend(given) },
    ]),
  ];
}

/** Loaded on first use, so that a command that calls no such model does not pay for it. */
async function connect({ clientOptions }: Connection): Promise<Anthropic> {
  const { Anthropic } = await import("@anthropic-ai/sdk");
  return new Anthropic({ ...clientOptions, streamIdleTimeout: null, openTelemetry: false });
}

export const anthropicDialect: Dialect = {
  headers: (apiKey) => ({ "anthropic-version": "2023-06-01", ...(apiKey && { "x-api-key": apiKey }) }),
  listModels: async (connection) => (await connect(connection)).models.list({ limit: 1000 }).asResponse(),
  lacks: (_, { json, reasoningEffort }) => [
    "seed",
    "frequencyPenalty",
    "presencePenalty",
    // It holds a reply to a schema, and has no mode for any JSON.
    json === true && "json",
    reasoningEffort === "minimal" && "reasoningEffort",
  ],
  exchange(target, request) {
    const body = messageBody(target, request);
    const reader = new EventReader(target.software === "ollama");
    return {
      body,
      async *stream(connection) {
        for await (const event of await (await connect(connection)).messages.create(body))
          yield* reader.read(event);
      },
      arrived: () => reader.arrived(),
    };
  },
};
