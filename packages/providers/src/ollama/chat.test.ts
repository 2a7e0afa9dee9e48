import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { type Model, unknownUsage } from "@crosscheck/core/models/model";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createProviders } from "../providers";
import { finishChat } from "../testing/finish-chat";
import type { Handler } from "../testing/local-server";
import { answer, replay, serveRoutes } from "../testing/recorded-ollama";

async function modelWith(chat: Handler, show = "show-tool"): Promise<Model & { hits: string[] }> {
  const { url, hits } = await serveRoutes({ show: replay(show), chat });
  const model = await createProviders({ ollamaHost: url }).open("ollama/tiny", new AbortController().signal);
  return { ...model, hits };
}

async function bodySent(
  request: Parameters<typeof finishChat>[1],
  show?: string,
): Promise<Record<string, unknown>> {
  const handler = vi.fn(replay("chat-stream"));
  await finishChat(await modelWith(handler, show), request);
  return JSON.parse(String(handler.mock.lastCall?.[1]));
}

const raw =
  (body: string, status = 200): Handler =>
  (_request, _body, response) =>
    response.writeHead(status).end(body);
const piece = (content: string) => `${JSON.stringify({ message: { content }, done: false })}\n`;

describe("a chat request", () => {
  it("forbids truncation and fixes both limits", async () => {
    expect(await bodySent({ maxOutputTokens: 0, temperature: 0, tools: [] })).toEqual({
      model: "tiny",
      messages: [{ role: "user", content: "hi" }],
      stream: true,
      truncate: false,
      shift: false,
      options: { num_ctx: 8192, num_predict: 1, temperature: 0 },
    });
  });

  it("sends tool calls and their results back in Ollama's shape", async () => {
    const call = { id: "c1", name: "add", arguments: "not an object" };
    const body = await bodySent({
      messages: [
        { role: "assistant", content: "", toolCalls: [call] },
        { role: "tool", content: "3", call },
      ],
    });
    expect(body.messages).toEqual([
      {
        role: "assistant",
        content: "",
        tool_calls: [{ id: "c1", function: { name: "add", arguments: {} } }],
      },
      { role: "tool", content: "3", tool_name: "add", tool_call_id: "c1" },
    ]);
  });

  it("sends a schema only to a model that will not think", async () => {
    const schema = { type: "object" };
    expect(await bodySent({ schema })).toHaveProperty("format", schema);
    expect(await bodySent({ schema }, "show-think")).not.toHaveProperty("format");
    expect(await bodySent({ schema, think: false }, "show-think")).toMatchObject({
      format: schema,
      think: false,
    });
  });
});

describe("a chat reply", () => {
  it("streams its pieces and ends with Ollama's counts", async () => {
    const reply = await finishChat(await modelWith(replay("chat-stream")));
    expect(reply.deltas.map((delta) => delta.text)).toEqual(["Hello", " there", " friend."]);
    expect(reply).toMatchObject({
      text: "Hello there friend.",
      stop: "finished",
      usage: { ...unknownUsage, inputTokens: 21, outputTokens: 4 },
      rawUsage: { prompt_eval_count: 21, eval_count: 4, load_duration: 345033783 },
    });
  });

  it.each([
    [
      "chat-tool-call-stream",
      { toolCalls: [{ id: "call_hmyv3itd", name: "add", arguments: { a: 1, b: 2 } }] },
    ],
    [
      "chat-thinking-cutoff",
      { text: "", thinking: "one two three", stop: "length", deltas: [{ channel: "thinking" }] },
    ],
    ["chat-num-predict-cutoff", { stop: "length" }],
  ])("reads %s", async (recording, expected) => {
    expect(await finishChat(await modelWith(replay(recording)))).toMatchObject(expected);
  });

  it.each([
    [{}, {}],
    [{ prompt_eval_count: 0, eval_count: 0 }, {}],
    [{ prompt_eval_count: -1, eval_count: "7" }, {}],
    [{ eval_count: 7 }, { outputTokens: 7 }],
    [
      { prompt_eval_count: 9, prompt_eval_cached_count: 8 },
      { inputTokens: 9, cachedTokens: 8 },
    ],
  ])("takes from the counts %j only %j", async (counts, known) => {
    const reply = await finishChat(await modelWith(answer({ done: true, ...counts })));
    expect(reply.usage).toEqual({ ...unknownUsage, ...known });
  });
});

describe("a failed chat", () => {
  it.each([
    ["chat-repeat-limit-stream", "interrupted", false, /keeps repeating/],
    ["chat-runner-killed-midstream", "interrupted", true, /unexpected EOF/],
    ["chat-runner-killed-nonstream", "server-error", true, /Ollama's log/],
    ["chat-server-sigkill-midstream", "interrupted", true, /still running/],
    ["chat-queue-full-503", "busy", true, /--concurrency/],
    [
      "chat-overlong-truncate-false-stream",
      "context-overflow",
      false,
      /8,192 tokens.*CROSSCHECK_CONTEXT_TOKENS/,
    ],
    ["chat-format-bad-schema", "schema-rejected", false, /JSON schema/],
    ["chat-tools-unsupported", "tools-rejected", false, /does not support tools/],
    ["chat-missing-model", "unknown-model", false, /ollama pull tiny/],
    ["chat-empty-messages", "rejected", false, /generated nothing/],
  ])("explains %s as %s, after one request", async (recording, kind, retryable, message) => {
    const model = await modelWith(replay(recording));
    await expect(finishChat(model)).rejects.toMatchObject({
      kind,
      retryable,
      message: expect.stringMatching(message),
    });
    expect(model.hits).toEqual(["show", "chat"]);
  });

  it.each([
    ["a bad line", raw(`${piece("a")}{"message":{"cont\n${piece("c")}{"done":true}\n`), /could not be read/],
    ["a proxy's error page", raw("<html>Oops</html>", 502), /Bad Gateway/],
    ["a proxy's nested error", raw('{"error":{"message":"No key","type":"auth"}}', 401), /access \(No key\)/],
    ["a proxy's bare error", raw('{"detail":"Not signed in"}', 401), /access \(Not signed in\)/],
    ["a proxy's JSON without words", raw('{"ok":false}', 401), /access \(Unauthorized\)/],
  ])("fails on %s and prints nothing", async (_name, handler, message) => {
    const printed = [vi.spyOn(console, "log"), vi.spyOn(console, "warn")];
    onTestFinished(() => void vi.restoreAllMocks());
    await expect(finishChat(await modelWith(handler))).rejects.toThrow(message);
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
  });

  it("follows no redirect", async () => {
    const other = await serveRoutes({ chat: replay("chat-stream") });
    const model = await modelWith((_request, _body, response) =>
      response.writeHead(307, { Location: `${other.url}/api/chat` }).end(),
    );
    await expect(finishChat(model)).rejects.toThrow(/redirect/);
    expect(other.hits).toEqual([]);
  });
});

describe("leaving a chat", () => {
  async function openChat(firstLines: string) {
    let arrive: (response: ServerResponse) => void = () => {};
    const arrived = new Promise<ServerResponse>((resolve) => (arrive = resolve));
    const model = await modelWith((_request, _body, response) => {
      if (firstLines) response.write(firstLines);
      arrive(response);
    });
    const controller = new AbortController();
    const stream = model.chat({ messages: [], maxOutputTokens: 9 }, controller.signal);
    const first = stream.next();
    const response = await arrived;
    return {
      controller,
      stream,
      first,
      finished: once(response, "close").then(() => response.writableEnded),
    };
  }

  it("closes the connection on an abort while the model loads", async () => {
    const { controller, first, finished } = await openChat("");
    controller.abort(new Error("cancelled"));
    await expect(first).rejects.toBe(controller.signal.reason);
    expect(await finished).toBe(false);
  });

  it("closes the connection when the caller stops reading", async () => {
    const { stream, first, finished } = await openChat(piece("a"));
    await first;
    await stream.return(undefined as never);
    expect(await finished).toBe(false);
  });
});
