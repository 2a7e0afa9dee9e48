import { describe, expect, it } from "vitest";
import { createProviders } from "../providers";
import { qwenTemplate } from "../setup/hub-models";
import { addTinyModel } from "../testing/add-tiny-model";
import { startCountingProxy } from "../testing/counting-proxy";
import { finishChat } from "../testing/finish-chat";
import { copyModel, liveOllama } from "../testing/live-ollama";

const { url, producer, judge } = liveOllama();
const providers = createProviders({ ollamaHost: url });
const never = new AbortController().signal;
const user = (content: string) => [{ role: "user" as const, content }];
/** A schema with one value, which leaves a trained model no choice of what to say or when to stop. */
const recital = {
  messages: user("Count to 300, in JSON."),
  schema: {
    type: "object",
    properties: { numbers: { const: [...Array(300).keys()] } },
    required: ["numbers"],
  },
};

describe("the adapter on a real Ollama", () => {
  it("finds the server and its models", async () => {
    expect(await providers.health(never)).toMatchObject([{ reachable: true, version: expect.any(String) }]);
    const ids = (await providers.list(never)).map((model) => model.id);
    expect(ids).toEqual(expect.arrayContaining([producer, judge]));
    await expect(providers.open("ollama/absent", never)).rejects.toMatchObject({
      kind: "unknown-model",
      message: expect.stringContaining(producer),
    });
  });

  it("reports Ollama's own counts, for a cached prompt too", async ({ onTestFinished }) => {
    const proxy = await startCountingProxy(url);
    onTestFinished(proxy.close);
    const model = await createProviders({ ollamaHost: proxy.url }).open(producer, never);
    const request = { messages: user("Name three colours."), maxOutputTokens: 5 };
    const replies = [await finishChat(model, request), await finishChat(model, request)];

    expect(replies.map(({ usage }) => [usage.inputTokens, usage.outputTokens])).toEqual(
      proxy.calls.map((call) => [call.inputTokens, call.outputTokens]),
    );
    expect(replies[0]?.usage.inputTokens).toBeGreaterThan(0);
    expect(replies[1]?.usage.inputTokens).toBe(replies[0]?.usage.inputTokens);
  });

  it("stops at the output limit", async () => {
    const model = await providers.open(producer, never);
    const reply = await finishChat(model, { ...recital, maxOutputTokens: 3 });
    expect(reply).toMatchObject({ stop: "length", usage: { outputTokens: 3 } });
  });

  it("ends an aborted call with its reason, and can go on", async () => {
    const model = await providers.open(producer, never);
    const controller = new AbortController();
    const stream = model.chat({ ...recital, maxOutputTokens: 4000 }, controller.signal);
    await stream.next();
    controller.abort(new Error("cancelled"));

    await expect(stream.next()).rejects.toBe(controller.signal.reason);
    expect((await finishChat(model, { maxOutputTokens: 2 })).usage.outputTokens).toBeGreaterThan(0);
  });

  it("refuses a prompt that is longer than the window", async () => {
    const model = await createProviders({ ollamaHost: url, contextTokens: 256 }).open(producer, never);
    await expect(finishChat(model, { messages: user("word ".repeat(600)) })).rejects.toMatchObject({
      kind: "context-overflow",
      message: expect.stringContaining("256 tokens"),
    });
  });

  it("gives a copy the weights of its original, and another model others", async () => {
    const ids = [producer, await copyModel(url, producer, "adapter-alias"), judge];
    const [original, copy, other] = await Promise.all(ids.map((id) => providers.open(id, never)));
    expect(original?.info.weights).toMatch(/^sha256-[0-9a-f]{64}$/);
    expect(copy?.info.weights).toBe(original?.info.weights);
    expect(other?.info.weights).not.toBe(original?.info.weights);
  });

  it("holds a model to a nested schema with bounds", async () => {
    const object = (properties: object) => ({
      type: "object",
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    });
    const reason = { type: "string", maxLength: 8 };
    const schema = object({ depth: object({ reason, score: { type: "integer", minimum: 0, maximum: 10 } }) });
    const messages = user("Score the depth of this text from 50 to 100, in JSON: The sky is blue.");
    const model = await providers.open(producer, never);
    const { text } = await finishChat(model, { messages, schema, maxOutputTokens: 400 });

    const { depth } = JSON.parse(text);
    expect([...depth.reason].length).toBeLessThanOrEqual(8);
    expect([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]).toContain(depth.score);
  });

  it("does not take a reply that Ollama cut for repeating itself as complete", async () => {
    const id = await addTinyModel(url, "tiny-loop", { scripts: { "\n": ["Hello", " again"] }, loop: true });
    await expect(finishChat(await providers.open(id, never), { maxOutputTokens: 500 })).rejects.toMatchObject(
      {
        kind: "interrupted",
        message: expect.stringContaining("repeating"),
      },
    );
  });

  it("carries a tool call and its result through the template for Qwen", async () => {
    const pieces = ["<tool_call>", '{"name":"add","arguments":{"a":1}}', "</tool_call>"];
    const tiny = { architecture: "qwen2" as const, scripts: { "\n": pieces }, template: qwenTemplate };
    const model = await providers.open(await addTinyModel(url, "tiny-qwen", tiny), never);
    const parameters = { type: "object", properties: { a: { type: "number" } } };
    const tools = [{ name: "add", description: "Adds", parameters }];
    const first = await finishChat(model, { tools });
    expect(model.info.tools).toBe(true);
    expect(first).toMatchObject({ text: "", toolCalls: [{ name: "add", arguments: { a: 1 } }] });

    const promptSize = async (content: string) => {
      const results = first.toolCalls.map((call) => ({ role: "tool" as const, content, call }));
      const said = { role: "assistant" as const, content: "", toolCalls: first.toolCalls };
      return (
        (await finishChat(model, { tools, messages: [...user("hi"), said, ...results] })).usage.inputTokens ??
        0
      );
    };
    // The tiny model reads one token a byte.
    expect((await promptSize("xxxxxx")) - (await promptSize("x"))).toBe(5);
  });
});
