import { describe, expect, it } from "vitest";
import { finishChat } from "../testing/finish-chat";
import { answer } from "../testing/recorded-ollama";
import { eventsOf, serveApi } from "../testing/serve-api";
import { chatBody } from "./request-bodies";

// These replies follow the providers' documentation. None is a recording.

const chunk = (delta, finish_reason = null, rest = {}) => ({ choices: [{ delta, finish_reason }], ...rest });
const usage = (output) => ({ usage: { prompt_tokens: 20, completion_tokens: output } });
const done = chunk({}, "stop", usage(3));
const chatWith = async (chat, request) =>
  finishChat(await (await serveApi("openai", { chat })).open(), request);
const call = (name, text, rest = {}) =>
  chunk({ tool_calls: [{ function: { name, arguments: text }, ...rest }] });

describe("a reply", () => {
  it("takes the last of running totals, from a chunk that has choices too, past comments", async () => {
    const stream = eventsOf(
      ": PROCESSING\n\n",
      chunk({ content: "a" }, null, usage(1)),
      chunk({ content: "b" }, null, usage(2)),
      done,
    );
    expect(await chatWith(stream)).toMatchObject({
      text: "ab",
      usage: { inputTokens: 20, outputTokens: 3 },
      rawUsage: done.usage,
    });
  });

  it("books the input and no running output when it breaks off", async () => {
    const failed = chatWith(eventsOf(chunk({ content: "a" }, null, usage(1))));
    await expect(failed).rejects.toMatchObject({
      kind: "interrupted",
      usage: { inputTokens: 20, outputTokens: null },
    });
  });

  it("stands when the connection breaks between its end and its counts", async () => {
    const cut = (_request, _body, response) =>
      response.write(`data: ${JSON.stringify(chunk({ content: "a" }, "stop"))}\n\n`, () =>
        response.destroy(),
      );
    expect(await chatWith(cut)).toMatchObject({
      text: "a",
      usage: { inputTokens: null, outputTokens: null },
    });
  });

  it.each([
    [
      {
        content: [
          { type: "thinking", thinking: [{ text: "hm" }] },
          { type: "text", text: "a" },
        ],
      },
      "hm",
      "a",
    ],
    [{ reasoning: "hm", reasoning_content: "hm", content: null }, "hm", ""],
    [{ refusal: "I can't help with that." }, "", "I can't help with that."],
  ])("reads %j", async (delta, thinking, text) => {
    expect(await chatWith(eventsOf(chunk(delta), done))).toMatchObject({ thinking, text });
  });

  it("keeps apart calls that share an index, and sends signed thinking back with them", async () => {
    const extra_content = { google: { thought_signature: "signed" } };
    const calls = [
      call("a", '{"n":1}', { index: 0, id: "", extra_content }),
      call("a", '{"n":', { index: 0, id: "" }),
    ];
    const { open, sent } = await serveApi("openai", {
      chat: eventsOf(chunk({ reasoning_content: "hm" }), ...calls, done),
    });
    const { toolCalls } = await finishChat(await open());
    expect(toolCalls).toMatchObject([
      { id: "call_0", arguments: { n: 1 } },
      { id: "call_1", arguments: '{"n":' },
    ]);

    await finishChat(await open(), { messages: [{ role: "assistant", content: "", toolCalls }] });
    expect(sent[1].messages).toMatchObject([
      { reasoning_content: "hm", tool_calls: [{ extra_content }, { function: { arguments: "{}" } }] },
    ]);
  });
});

describe("a failure", () => {
  const html = (status) => (_request, _body, response) =>
    response.writeHead(status, { "Content-Type": "text/html" }).end("<html>Sign in</html>");

  it.each([
    [
      "no credit",
      answer({ error: { message: "Quota", code: "insufficient_quota" } }, 429),
      { retryable: false, message: expect.stringContaining("out of credit") },
    ],
    [
      "Gemini's wait",
      answer([{ error: { message: "Slow down", details: [{ retryDelay: "1.5s" }] } }], 429),
      { kind: "busy", retryAfterMs: 1500 },
    ],
    [
      "vLLM's overflow",
      answer({ object: "error", message: "This model's maximum context length is 4096 tokens" }, 400),
      { kind: "context-overflow" },
    ],
    [
      "an error with status 200",
      answer({ error: { code: 502, message: "Upstream" } }),
      { kind: "server-error", retryable: true },
    ],
    ["an error in the stream", eventsOf({ error: { code: 429, message: "Later" } }), { kind: "busy" }],
    [
      "a gateway's time-out",
      answer({ error: "upstream timed out" }, 504),
      { kind: "server-error", message: expect.stringContaining("upstream timed out") },
    ],
    ["a proxy's page", html(502), { message: expect.stringContaining("(Bad Gateway)") }],
    ["a sign-in page", html(200), { message: expect.stringContaining("could not be read") }],
    ["a damaged line", eventsOf(chunk({ content: "a" }), "data: {oops\n\n", done), { kind: "server-error" }],
    [
      "a filter",
      eventsOf(chunk({ content: "a" }, "content_filter", usage(1))),
      { kind: "rejected", usage: { inputTokens: 20, outputTokens: 1 } },
    ],
    ["an end in error", eventsOf(chunk({}, "error")), { kind: "interrupted", retryable: true }],
  ])("is told from %s", async (_what, chat, expected) => {
    await expect(chatWith(chat)).rejects.toMatchObject(expected);
  });

  it.each([
    [
      "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      "max_tokens",
      { max_completion_tokens: 50 },
    ],
    ["'temperature' does not support 0 with this model.", "temperature", { max_tokens: 50 }],
    ["Extra inputs are not permitted: stream_options", "stream_options", {}],
  ])("teaches the next request: %s", async (message, field, instead) => {
    const { open, sent } = await serveApi("openai", { chat: answer({ error: { message } }, 400) });
    const model = await open();
    await expect(finishChat(model, { temperature: 0 })).rejects.toMatchObject({
      retryable: true,
      retryAfterMs: 0,
    });
    await expect(finishChat(model, { temperature: 0 })).rejects.toMatchObject({ retryable: false });
    expect(sent.map((body) => field in body)).toEqual([true, false]);
    expect(sent[1]).toMatchObject(instead);
  });

  it("teaches that a model has no tools", async () => {
    const message = '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set';
    const { open } = await serveApi("openai", { chat: answer({ message }, 400) });
    await expect(finishChat(await open(), { tools: [{ name: "a" }] })).rejects.toMatchObject({
      kind: "tools-rejected",
    });
    expect([(await open()).info.tools, (await open("other")).info.tools]).toEqual([false, true]);
  });
});

describe("a request", () => {
  const closed = {
    type: "object",
    properties: { a: { type: "string" } },
    required: ["a"],
    additionalProperties: false,
  };
  const body = ({ info, ...target }, request) =>
    chatBody(
      {
        name: "m",
        host: null,
        software: null,
        maxOutputTokens: null,
        schemas: true,
        refused: new Set(),
        ...target,
        info: { thinking: true, contextTokens: null, ...info },
      },
      { messages: [{ role: "user", content: "hi" }], maxOutputTokens: 4096, ...request },
    );

  it.each([
    [{ host: "openai" }, { temperature: 0 }, { max_completion_tokens: 4096, temperature: undefined }],
    [{ host: "openai" }, { think: false }, { reasoning_effort: "low" }],
    [
      { software: "ollama" },
      { think: false, schema: closed },
      { reasoning_effort: "none", response_format: { json_schema: { strict: true } } },
    ],
    [{ software: "ollama" }, { schema: closed }, { response_format: undefined }],
    [{ software: "vllm" }, { think: false }, { chat_template_kwargs: { enable_thinking: false } }],
    [{}, { schema: { ...closed, required: [] } }, { response_format: { json_schema: { strict: false } } }],
    [{ host: "openai" }, { schema: closed }, { response_format: { type: "json_schema" } }],
    [
      { host: "deepseek" },
      { messages: [{ role: "assistant", content: "4", thinking: "2 and 2" }] },
      { messages: [{ reasoning_content: "2 and 2" }] },
    ],
    [{ maxOutputTokens: 1000 }, {}, { max_tokens: 1000 }],
    [{ software: "vllm", info: { contextTokens: 4096 } }, {}, { max_tokens: 3883 }],
  ])("to %j with %j", (target, request, expected) => {
    expect(body(target, request)).toMatchObject(expected);
  });
});
