import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { inspect } from "node:util";
import { unknownUsage } from "@crosscheck/core/models/model";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { listOf } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers as verifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { describe, expect, it, onTestFinished } from "vitest";
import { createProviders } from "./providers";
import { finishChat } from "./testing/finish-chat";
import { startLocalServer, unusedUrl } from "./testing/local-server";
import { startScriptedAnthropic } from "./testing/scripted-anthropic";
import { startScriptedOllama } from "./testing/scripted-ollama";
import { startScriptedOpenAi } from "./testing/scripted-openai";

const never = new AbortController().signal;
const apiKey = "sk-test-4f9a8b7c6d5e0123";
const starts = {
  ollama: startScriptedOllama,
  openai: startScriptedOpenAi,
  anthropic: startScriptedAnthropic,
};
const tools = [{ name: "add", description: "Adds", parameters: { type: "object", properties: {} } }];
const schema = { type: "object", properties: { ok: { type: "boolean" } } };
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe.each(["ollama", "openai", "anthropic"])("the %s adapter", (kind) => {
  const at = (url) =>
    createProviders({
      ollamaHost: url,
      contextTokens: 4096,
      endpoints: [{ name: "lab", kind, url, apiKey, source: "settings" }],
    });

  async function scripted(reply) {
    const server = await starts[kind]({
      models: { "team/m": { tools: true, reply: typeof reply === "function" ? reply : () => reply } },
    });
    onTestFinished(server.close);
    return { server, model: await at(server.url).open("lab/team/m", never) };
  }
  const chat = async (reply, request) => finishChat((await scripted(reply)).model, request);

  it("streams thinking apart from the answer, and says which model answered", async () => {
    const reply = await chat({ thinking: "Let me see", text: "Grüße 🙂\n\ndata: x", model: "other" });
    expect(reply).toMatchObject({ thinking: "Let me see", text: "Grüße 🙂\n\ndata: x", model: "other" });
    expect(reply.deltas.map(({ channel }) => channel[1]).join("")).toBe("hhheee");
  });

  it("closes the connection of a draft that runs away, before its repair is asked for", async () => {
    const endless = { text: "- A pear\n".repeat(900), ending: "hang" };
    const { server } = await scripted((_, index) => (index === 0 ? endless : { text: listOf(5) }));
    const closed = [];
    const proxy = await startLocalServer((request, body, response) => {
      const { method, headers, url } = request;
      if (body.includes("List 5 fruits")) closed.push(once(response, "close"));
      httpRequest(server.url + url, { method, headers }, (reply) =>
        reply.on("error", () => {}).pipe(response.writeHead(reply.statusCode, reply.headers)),
      ).end(body);
    });
    onTestFinished(proxy.close);
    const choices = { producer: "lab/team/m", judge: null, settings: settingsSchema.parse({}) };
    const { state } = await runCase(makeRunSpec({ task: "List 5 fruits." }, choices, verifiers), {
      verifiers,
      openModel: at(proxy.url).open,
      onEvent: async ({ type }) => void (type === "call-ended" && (await closed[0])),
    });
    expect(closed).toHaveLength(2);
    expect(state.calls.map(({ status }) => status)).toEqual(["cancelled", "completed"]);
    expect(state.ending.verdict).toBe("passed");
  });

  it("sends the user's settings under its own names", async () => {
    const { server, model } = await scripted({ text: "{}" });
    await finishChat(model, { settings: { temperature: 0, topP: 0.5, stop: ["END"], json: schema } });
    const sampling = { temperature: 0, top_p: 0.5 };
    expect(server.requests[0]).toMatchObject(
      {
        ollama: { options: { ...sampling, stop: ["END"] }, format: schema },
        openai: { ...sampling, stop: ["END"], response_format: { json_schema: { schema } } },
        anthropic: { ...sampling, stop_sequences: ["END"], output_config: { format: { schema } } },
      }[kind],
    );
  });

  it("refuses by name a setting that it or its server does not take, and never leaves it out", async () => {
    const { server, model } = await scripted({ status: 400, error: "temperature is not supported" });
    for (const _ of [1, 2]) {
      const error = await failure(finishChat(model, { settings: { temperature: 0.5 } }));
      expect(error).toMatchObject({
        retryable: false,
        message: expect.stringMatching(/not take temperature 0.5/),
      });
    }
    expect(JSON.stringify(server.requests[1])).toContain('"temperature":0.5');
    expect(model.refuses({ seed: 1, toolChoice: "required" })).toEqual(
      { ollama: expect.stringMatching(/toolChoice/), openai: null, anthropic: expect.stringMatching(/seed/) }[
        kind
      ],
    );
  });

  it("names the model for its endpoint, and gives a local one no vendor", async () => {
    expect((await scripted({})).model.info).toMatchObject({ id: "lab/team/m", vendor: null, local: true });
  });

  it("counts cached tokens as a part of the input", async () => {
    const { usage } = await chat({ inputTokens: 10_000, cachedTokens: 8000, outputTokens: 500 });
    expect(usage).toEqual({ ...unknownUsage, inputTokens: 10_000, cachedTokens: 8000, outputTokens: 500 });
  });

  it.each([
    [null, 40, null, 40],
    [12, null, 12, null],
    [0, 0, null, null],
    [12, 0, 12, 0],
    [-1, 1.5, null, null],
    [2 ** 31, "7", null, null],
  ])("reads %j in and %j out as %j and %j", async (inputTokens, outputTokens, ...expected) => {
    const { usage } = await chat({ text: "Hi", inputTokens, outputTokens });
    expect([usage.inputTokens, usage.outputTokens]).toEqual(expected);
  });

  it("carries tool calls out and their results back", async () => {
    const toolCalls = [1, 2].map((a) => ({ name: "add", arguments: { a, note: 'é"\n' } }));
    const { model, server } = await scripted({ toolCalls });
    const first = await finishChat(model, { tools });
    expect(first).toMatchObject({ stop: "finished", toolCalls });

    const results = first.toolCalls.map((call) => ({ role: "tool", call, content: `sum of ${call.id}` }));
    const said = { role: "assistant", content: "", toolCalls: first.toolCalls };
    await finishChat(model, { tools, messages: [{ role: "user", content: "hi" }, said, ...results] });
    const sent = JSON.stringify(server.requests[1].messages);
    expect(sent.match(/"call_\d"/g)).toEqual(['"call_0"', '"call_1"', '"call_0"', '"call_1"']);
    expect(sent).toContain("sum of call_1");
  });

  it("sends the schema, and tells a refusal of it from others", async () => {
    const { model, server } = await scripted({ status: 400, error: "invalid JSON schema" });
    await expect(finishChat(model, { schema })).rejects.toMatchObject({
      kind: "schema-rejected",
      retryable: false,
    });
    expect(JSON.stringify(server.requests)).toContain('"ok":{"type":"boolean"}');
  });

  it.each([
    [{ status: 429, retryAfter: "7" }, "busy", true, 7000],
    [{ status: 503 }, "busy", true, null],
    [{ status: 500 }, "server-error", true, null],
    [{ status: 400 }, "rejected", false, null],
    [{ status: 401 }, "rejected", false, null],
    [{ status: 400, error: "prompt is too long" }, "context-overflow", false, null],
    [{ status: 400, error: "m does not support tools" }, "tools-rejected", false, null],
    [{ status: 404, error: "model 'm' not found" }, "unknown-model", false, null],
    [{ text: "Half", error: "out of luck" }, "interrupted", true, null],
    [{ text: "Half", ending: "drop" }, "interrupted", true, null],
  ])("makes one request of %j, and calls it %s", async (reply, errorKind, retryable, retryAfterMs) => {
    const { model, server } = await scripted(reply);
    await expect(finishChat(model, { tools })).rejects.toMatchObject({
      kind: errorKind,
      retryable,
      retryAfterMs,
      usage: { outputTokens: null },
    });
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    [{ status: 429 }, true],
    [{ status: 400 }, true],
    [{ status: 503 }, true],
    [{ status: 500 }, true],
    [{ status: 504 }, false],
    [{ toolCalls: [{ name: "write_file", arguments: {} }], error: "the prompt is too long" }, false],
    [{ toolCalls: [{ name: "write_file", arguments: {} }], ending: "drop" }, false],
  ])("knows of %j whether no work was done: %s", async (reply, refused) => {
    await expect(finishChat((await scripted(reply)).model, { tools })).rejects.toMatchObject({ refused });
  });

  it("voids the reply to a prompt that the server cut, and keeps its counts", async () => {
    const messages = [{ role: "user", content: "One more plain word. ".repeat(1600) }];
    await expect(
      chat({ text: "Fine", inputTokens: 2050, outputTokens: 9 }, { messages }),
    ).rejects.toMatchObject({
      kind: "context-overflow",
      retryable: false,
      message: expect.stringContaining("read only 2,050 tokens of a prompt that has at least 8,000"),
      usage: { inputTokens: 2050, outputTokens: 9 },
      rawUsage: expect.any(Object),
    });
    expect((await chat({ text: "Fine", inputTokens: 8000 }, { messages })).text).toBe("Fine");
    expect((await chat({ text: "Fine", inputTokens: null }, { messages })).text).toBe("Fine");
  });

  it.each([
    { status: 401, error: `Incorrect API key provided: ${apiKey}` },
    { status: 500, error: `${"x".repeat(284)} ${apiKey}` },
    { text: "Half", error: `timed out for ${apiKey}` },
  ])("keeps the key out of an error and its causes (%#)", async (reply) => {
    const logged = inspect(await failure(chat(reply)), { depth: null });
    expect(logged).toContain("[key]");
    expect(logged).not.toContain("4f9a");
  });

  it("throws the signal's reason when it is cancelled in mid-reply", async () => {
    const { model } = await scripted({ text: "x", ending: "hang" });
    const cancel = new AbortController();
    const stream = model.chat(
      { messages: [{ role: "user", content: "hi" }], maxOutputTokens: 9 },
      cancel.signal,
    );
    await stream.next();
    const waiting = stream.next();
    cancel.abort("enough");
    await expect(waiting).rejects.toBe("enough");
  });

  it("throws the signal's reason when it is cancelled before any answer", async () => {
    const cancel = new AbortController();
    const hold = () => new Promise(() => cancel.abort("enough"));
    const { model } = await scripted(hold);
    await expect(finishChat(model, {}, cancel.signal)).rejects.toBe("enough");
  });

  it("follows no redirect", async () => {
    const { server } = await scripted({});
    const moved = await startLocalServer((request, _body, response) =>
      response.writeHead(307, { location: new URL(request.url, server.url).href }).end(),
    );
    onTestFinished(moved.close);
    const asked = at(moved.url).open("lab/team/m", never).then(finishChat);
    await expect(asked).rejects.toMatchObject({ message: expect.stringContaining("redirect") });
    expect(server.requests).toEqual([]);
  });

  it("says where to correct the address of a server that is down", async () => {
    const providers = at(await unusedUrl());
    const message = expect.stringContaining("the address of lab in Settings");
    await expect(providers.open("lab/m", never)).rejects.toMatchObject({ kind: "unreachable", message });
    expect((await providers.health(never))[1]).toMatchObject({
      provider: "lab",
      kind,
      reachable: false,
      problem: message,
    });
  });
});
