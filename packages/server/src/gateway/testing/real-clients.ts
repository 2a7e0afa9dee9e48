import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { generateText, jsonSchema, type LanguageModel, streamText } from "ai";
import { Ollama } from "ollama";
import OpenAI from "openai";

export interface Asking {
  /** The gateway's address for each API. */
  urls: Record<"openai" | "anthropic" | "ollama", string>;
  apiKey: string;
  headers: Record<string, string>;
  model: string;
  system: string;
  prompt: string;
  stream: boolean;
  /** Offers the tool `weather`. */
  tools: boolean;
}

/** What an application learns from its client. */
export interface Heard {
  text: string;
  /** The arguments of its tool calls. */
  calls: unknown[];
  tokens: [input: number | undefined, output: number | undefined];
}

const parameters = { type: "object", properties: { city: { type: "string" } } } as const;
const weather = { name: "weather", parameters };

const messagesOf = ({ system, prompt }: Asking): { role: "system" | "user"; content: string }[] => [
  { role: "system", content: system },
  { role: "user", content: prompt },
];

const openai = ({ urls, apiKey, headers }: Asking): OpenAI =>
  new OpenAI({ baseURL: `${urls.openai}/v1`, apiKey, defaultHeaders: headers });

const ollama = ({ urls, apiKey, headers }: Asking): Ollama =>
  new Ollama({ host: urls.ollama, headers: { ...headers, authorization: `Bearer ${apiKey}` } });

async function gather<Part>(parts: AsyncIterable<Part>): Promise<Part[]> {
  const all: Part[] = [];
  for await (const part of parts) all.push(part);
  return all;
}

async function askAiSdk(model: LanguageModel, { system, prompt, stream, tools }: Asking): Promise<Heard> {
  const request = {
    model,
    system,
    prompt,
    maxOutputTokens: 100,
    ...(tools && { tools: { weather: { inputSchema: jsonSchema(parameters) } } }),
  };
  const result = stream ? streamText(request) : await generateText(request);
  const [text, calls, usage] = await Promise.all([result.text, result.toolCalls, result.usage]);
  return { text, calls: calls.map(({ input }) => input), tokens: [usage.inputTokens, usage.outputTokens] };
}

/** The makers' own clients, unmodified, each given only an address, a key and headers. */
export const realClients: Record<string, (asking: Asking) => Promise<Heard>> = {
  async "openai chat"(asking) {
    const { model, stream, tools } = asking;
    const body = {
      model,
      messages: messagesOf(asking),
      ...(tools && { tools: [{ type: "function" as const, function: weather }] }),
    };
    const api = openai(asking).chat.completions;
    const { choices, usage } = await (stream
      ? api.stream({ ...body, stream_options: { include_usage: true } }).finalChatCompletion()
      : api.create(body));
    const { content, tool_calls: calls = [] } = choices[0]?.message ?? {};
    return {
      text: content ?? "",
      calls: calls.map((call) => "function" in call && JSON.parse(call.function.arguments)),
      tokens: [usage?.prompt_tokens, usage?.completion_tokens],
    };
  },
  async "openai responses"(asking) {
    const { model, system, prompt, stream, tools } = asking;
    const body = {
      model,
      instructions: system,
      input: prompt,
      ...(tools && { tools: [{ type: "function" as const, strict: false, ...weather }] }),
    };
    const api = openai(asking).responses;
    const {
      output,
      output_text: text,
      usage,
    } = await (stream ? api.stream(body).finalResponse() : api.create(body));
    return {
      text,
      calls: output.flatMap((item) => (item.type === "function_call" ? JSON.parse(item.arguments) : [])),
      tokens: [usage?.input_tokens, usage?.output_tokens],
    };
  },
  async anthropic({ urls, apiKey, headers, model, system, prompt, stream, tools }) {
    const api = new Anthropic({ baseURL: urls.anthropic, apiKey, defaultHeaders: headers }).messages;
    const messages = [{ role: "user" as const, content: prompt }];
    const body = {
      model,
      system,
      messages,
      max_tokens: 100,
      ...(tools && { tools: [{ name: "weather", input_schema: parameters }] }),
    };
    const { content, usage } = await (stream ? api.stream(body).finalMessage() : api.create(body));
    return {
      text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
      calls: content.flatMap((block) => (block.type === "tool_use" ? [block.input] : [])),
      tokens: [usage.input_tokens + (usage.cache_read_input_tokens ?? 0), usage.output_tokens],
    };
  },
  async "ollama chat"(asking) {
    const { model, stream, tools } = asking;
    const body = {
      model,
      messages: messagesOf(asking),
      ...(tools && { tools: [{ type: "function", function: weather }] }),
    };
    const api = ollama(asking);
    const parts = stream ? await gather(await api.chat({ ...body, stream })) : [await api.chat(body)];
    return {
      text: parts.map(({ message }) => message.content).join(""),
      calls: parts.flatMap(({ message }) => message.tool_calls ?? []).map((call) => call.function.arguments),
      tokens: [parts.at(-1)?.prompt_eval_count, parts.at(-1)?.eval_count],
    };
  },
  async "ollama generate"(asking) {
    const { model, system, prompt, stream } = asking;
    const [api, body] = [ollama(asking), { model, system, prompt }];
    const parts = stream ? await gather(await api.generate({ ...body, stream })) : [await api.generate(body)];
    return {
      text: parts.map(({ response }) => response).join(""),
      calls: [],
      tokens: [parts.at(-1)?.prompt_eval_count, parts.at(-1)?.eval_count],
    };
  },
  "AI SDK chat": (asking) =>
    askAiSdk(createOpenAI({ ...asking, baseURL: `${asking.urls.openai}/v1` }).chat(asking.model), asking),
  "AI SDK responses": (asking) =>
    askAiSdk(
      createOpenAI({ ...asking, baseURL: `${asking.urls.openai}/v1` }).responses(asking.model),
      asking,
    ),
  "AI SDK anthropic": (asking) =>
    askAiSdk(createAnthropic({ ...asking, baseURL: `${asking.urls.anthropic}/v1` })(asking.model), asking),
};
