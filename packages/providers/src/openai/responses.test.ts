import { describe, expect, it } from "vitest";
import { finishChat } from "../testing/finish-chat";
import { sendJson } from "../testing/local-server";
import { eventsOf, serveApi } from "../testing/serve-api";
import { usesResponses } from "./openai-dialect";

// These replies follow the types of the `openai` package and public reports. None is a recording.

const tools = [{ name: "write_file", description: "Writes.", parameters: { type: "object" } }];
const answer = (status, body) => (_request, _body, response) => sendJson(response, status, body);
const refuse = (status, message, code) => answer(status, { error: { message, code } });
const notWithReasoning = refuse(
  400,
  "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
);
const chatReply = eventsOf({ choices: [{ delta: { content: "Chat" }, finish_reason: "stop" }] });

const usage = {
  input_tokens: 100,
  input_tokens_details: { cached_tokens: 60, cache_write_tokens: 10 },
  output_tokens: 40,
  output_tokens_details: { reasoning_tokens: 30 },
  total_tokens: 140,
};
const message = (text, phase) => ({
  type: "message",
  id: "msg_1",
  role: "assistant",
  phase,
  content: [{ type: "output_text", text, annotations: [] }],
});
const reasoning = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" };
const call = { type: "function_call", id: "fc_1", call_id: "c1", name: "write_file", arguments: '{"a":1}' };
const eventsFor = (item) => [
  { type: "response.output_item.added", item: { ...item, content: [] } },
  ...(item.content ?? []).flatMap(({ type, text, refusal }) =>
    (text ?? refusal).split(/(?= )/).map((delta) => ({ type: `response.${type}.delta`, delta })),
  ),
  { type: "response.output_item.done", item },
];
const ending = (status, rest) => ({
  type: `response.${status}`,
  response: { model: "gpt-5.6-sol", status, error: null, usage, ...rest },
});
const streamOf = (output, last = ending("completed", { output })) =>
  eventsOf(...output.flatMap(eventsFor), last);

/** A gateway whose first reply sends the model to the Responses API. The handlers answer what follows. */
async function served(...handlers) {
  const sent = [];
  const next = (request, body, response) => {
    sent.push({ path: request.url, ...JSON.parse(body.toString()) });
    return handlers.shift()(request, body, response);
  };
  handlers.unshift(notWithReasoning);
  const { open } = await serveApi("openai", { chat: next, responses: next });
  const ask = async (request) => finishChat(await open("gpt-5.6"), request);
  await expect(ask({ tools })).rejects.toMatchObject({ retryable: true, refused: true });
  expect((await open("gpt-5.6")).info.tools).toBe(true);
  sent.length = 0;
  return { sent, ask };
}

it.each([
  ["openai", true],
  ["azure", true],
  ["openrouter", false],
  [null, false],
])("starts a model priced as OpenAI on host %s with the Responses API: %s", (host, expected) => {
  expect(usesResponses({ host, info: { vendor: "openai" }, refused: new Set() })).toBe(expected);
});

describe("a reply", () => {
  it("is streamed, counted and held to a schema, and is not stored", async () => {
    const { ask, sent } = await served(streamOf([message("Looking", "commentary"), message("Yes it is")]));
    const schema = { type: "object", properties: {}, additionalProperties: false };
    expect(await ask({ schema, think: false, temperature: 0, maxOutputTokens: 5 })).toMatchObject({
      text: "Yes it is",
      thinking: "Looking",
      deltas: { length: 4 },
      stop: "finished",
      model: "gpt-5.6-sol",
      usage: {
        inputTokens: 100,
        cachedTokens: 60,
        cacheWriteTokens: 10,
        outputTokens: 40,
        reasoningTokens: 30,
      },
      rawUsage: usage,
    });
    expect(sent[0]).toEqual({
      path: "/v1/responses",
      model: "gpt-5.6",
      input: [{ type: "message", role: "user", content: "hi" }],
      stream: true,
      store: false,
      include: ["reasoning.encrypted_content"],
      max_output_tokens: 16,
      reasoning: { effort: "low" },
      text: { format: { type: "json_schema", name: "reply", schema, strict: true } },
    });
  });

  const output = [reasoning, message("Saving", "commentary"), call];
  it.each([
    ["as it came", output, output],
    [
      "without reasoning that has no content",
      [{ ...reasoning, encrypted_content: null }, call],
      [{ ...call, id: undefined }],
    ],
  ])("goes back with a tool's result %s", async (_, given, back) => {
    const { ask, sent } = await served(streamOf(given), streamOf([message("Done")]));
    const { toolCalls } = await ask({ tools });
    expect(toolCalls).toMatchObject([{ id: "c1", name: "write_file", arguments: { a: 1 } }]);
    const messages = [
      { role: "assistant", content: "", toolCalls },
      { role: "tool", call: toolCalls[0], content: "Saved" },
    ];
    await ask({ tools, messages });
    expect(sent[1].tools).toEqual([{ type: "function", strict: false, ...tools[0] }]);
    expect(sent[1].input).toEqual([
      ...back,
      { type: "function_call_output", call_id: "c1", output: "Saved" },
    ]);
  });

  const incomplete = (reason) =>
    streamOf([message("Half")], ending("incomplete", { incomplete_details: { reason } }));
  const failed = (code) => streamOf([], ending("failed", { error: { code, message: "No" } }));
  it.each([
    ["cut off", incomplete("max_output_tokens"), { text: "Half", stop: "length" }],
    [
      "declined",
      streamOf([{ type: "message", content: [{ type: "refusal", refusal: "I cannot" }] }]),
      { text: "I cannot" },
    ],
    ["in two messages", streamOf([message("One"), message("Two")]), { text: "One\n\nTwo" }],
    [
      "not streamed",
      answer(200, {
        object: "response",
        ...ending("completed", { output: [message("Whole"), call] }).response,
      }),
      { text: "Whole", toolCalls: [{ id: "c1" }], usage: { outputTokens: 40 } },
    ],
  ])("may be %s", async (_, handler, expected) => {
    expect(await (await served(handler)).ask()).toMatchObject(expected);
  });

  it.each([
    [
      "a filter",
      incomplete("content_filter"),
      { kind: "rejected", retryable: false, usage: { inputTokens: 100 } },
    ],
    ["an unknown reason", incomplete("other"), { kind: "interrupted" }],
    [
      "a server's fault",
      failed("server_error"),
      { retryable: true, refused: false, usage: { outputTokens: 40 } },
    ],
    ["a rate limit", failed("rate_limit_exceeded"), { kind: "busy" }],
    ["a policy", failed("invalid_prompt"), { retryable: false }],
    [
      "a spent quota",
      eventsOf({ type: "error", code: "insufficient_quota", message: "No" }),
      { retryable: false },
    ],
    [
      "a long prompt",
      eventsOf({ type: "error", error: { code: "context_length_exceeded" } }),
      { kind: "context-overflow" },
    ],
    [
      "a missing end",
      eventsOf(...eventsFor(message("Half"))),
      { kind: "interrupted", usage: { outputTokens: null } },
    ],
    ["its schema", refuse(400, "Invalid schema for response_format 'reply'"), { kind: "schema-rejected" }],
    ["a missing model", refuse(404, "The model `gpt-5.6` does not exist"), { kind: "unknown-model" }],
  ])("fails for %s", async (_, handler, expected) => {
    await expect((await served(handler)).ask({ schema: {} })).rejects.toMatchObject(expected);
  });
});

describe("a refusal", () => {
  it.each([
    ["include", "Encrypted content is not supported with this model."],
    ["reasoning", "Unsupported parameter: 'reasoning.effort' is not supported with this model."],
  ])("of %s teaches the next request", async (field, words) => {
    const { ask, sent } = await served(refuse(400, words), streamOf([message("Yes")]));
    await expect(ask({ think: false })).rejects.toMatchObject({ retryable: true });
    await ask({ think: false });
    expect(sent.map((body) => [body.path, field in body])).toEqual([
      ["/v1/responses", true],
      ["/v1/responses", false],
    ]);
  });

  it.each([
    [404, "Resource not found"],
    [400, "The requested model 'gpt-5.6' is not supported with the Responses API."],
    [401, "You have insufficient permissions for this operation. Missing scopes: api.responses.write."],
  ])("of the route (%i %s) leads back to Chat Completions, with tools", async (status, words) => {
    const { ask, sent } = await served(
      refuse(status, words),
      notWithReasoning,
      chatReply,
      chatReply,
      notWithReasoning,
    );
    for (const _ of ["the route", "reasoning"])
      await expect(ask({ tools })).rejects.toMatchObject({ retryable: true });
    await ask({ tools });
    await ask();
    expect(sent[2]).toMatchObject({
      path: "/v1/chat/completions",
      tools: { length: 1 },
      reasoning_effort: "none",
    });
    expect(sent[3].reasoning_effort).toBeUndefined();
    await expect(ask({ tools })).rejects.toMatchObject({ kind: "rejected", retryable: false });
  });

  it.each([
    ["phi4-reasoning does not support tools", true],
    ["tools is not supported with this model", true],
    ["Tools with streaming are not supported", false],
    ["Function calling is not supported with thinking", false],
    ["Invalid value for tool_choice", false],
  ])("that says %j means that the model has no tools: %s", async (words, none) => {
    const { open } = await serveApi("openai", { chat: refuse(400, words) });
    await expect(finishChat(await open("phi4-reasoning"), { tools })).rejects.toMatchObject({
      kind: none ? "tools-rejected" : "rejected",
    });
    expect((await open("phi4-reasoning")).info.tools).toBe(!none);
  });
});
