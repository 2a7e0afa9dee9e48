import { describe, expect, it } from "vitest";
import { createProviders } from "./providers";
import { qwenTemplate } from "./setup/hub-models";
import { addTinyModel } from "./testing/add-tiny-model";
import { finishChat } from "./testing/finish-chat";
import { liveOllama } from "./testing/live-ollama";

const { url, producer } = liveOllama();
const never = new AbortController().signal;
const user = (content) => [{ role: "user", content }];
const llamaCpp = process.env.CROSSCHECK_LIVE_LLAMA_CPP;
const storyteller = await addTinyModel(url, "tiny-story", {
  scripts: { "\n": Array.from({ length: 50 }, (_, index) => ` word${index}`) },
});

function providersAt(kind, root) {
  const lab = {
    name: "lab",
    kind,
    url: kind === "openai" ? `${root}/v1` : root,
    apiKey: null,
    source: "settings",
  };
  return createProviders({ ollamaHost: url, endpoints: [lab] });
}

describe.each(["openai", "anthropic"])("the %s adapter", (kind) => {
  const providers = providersAt(kind, url);
  const open = (id) => providers.open(id.replace("ollama/", "lab/"), never);

  it("gets the counts and the weights that Ollama's own API gives", async () => {
    const [native, model] = [await providers.open(storyteller, never), await open(storyteller)];
    const request = { messages: user("Tell a long story."), maxOutputTokens: 3 };
    const [expected, reply] = [await finishChat(native, request), await finishChat(model, request)];
    expect(reply).toMatchObject({
      stop: "length",
      usage: { inputTokens: expected.usage.inputTokens, outputTokens: 3 },
    });
    expect(model.info).toMatchObject({ weights: native.info.weights, tools: native.info.tools });
    await expect(open("lab/absent")).rejects.toMatchObject({ kind: "unknown-model" });
  });

  it("voids the reply to a prompt that Ollama cut", async () => {
    const model = await open(
      await addTinyModel(url, "tiny-hello", { scripts: { "\n": ["Hello", " there"] }, contextTokens: 512 }),
    );
    await expect(
      finishChat(model, { messages: user("One more plain word. ".repeat(500)) }),
    ).rejects.toMatchObject({
      kind: "context-overflow",
      usage: { inputTokens: 512, outputTokens: 3 },
    });
  });

  it("carries a tool call and its result", async () => {
    const pieces = ["<tool_call>", '{"name":"add","arguments":{"a":1}}', "</tool_call>"];
    const model = await open(
      await addTinyModel(url, "tiny-qwen", {
        architecture: "qwen2",
        scripts: { "\n": pieces },
        template: qwenTemplate,
      }),
    );
    const tools = [
      {
        name: "add",
        description: "Adds",
        parameters: { type: "object", properties: { a: { type: "number" } } },
      },
    ];
    const { toolCalls } = await finishChat(model, { tools });
    expect(toolCalls).toMatchObject([{ name: "add", arguments: { a: 1 } }]);
    const promptSize = async (content) => {
      const messages = [
        ...user("hi"),
        { role: "assistant", content: "", toolCalls },
        { role: "tool", call: toolCalls[0], content },
      ];
      return (await finishChat(model, { tools, messages })).usage.inputTokens;
    };
    // The tiny model reads one token a byte.
    expect((await promptSize("xxxxxx")) - (await promptSize("x"))).toBe(5);
  });

  it("ends an aborted call with its reason", async () => {
    const cancel = new AbortController();
    const stream = (await open(storyteller)).chat(
      { messages: user("Tell a long story."), maxOutputTokens: 2000 },
      cancel.signal,
    );
    await stream.next();
    cancel.abort("enough");
    await expect(stream.next()).rejects.toBe("enough");
  });

  it.runIf(llamaCpp)("counts llama.cpp's cached prompt once, and hears of one that is too long", async () => {
    const served = providersAt(kind, llamaCpp);
    const { id, contextTokens } = (await served.list(never)).find((model) => model.id.startsWith("lab/"));
    const model = await served.open(id, never);
    const [first, second] = [
      await finishChat(model, { maxOutputTokens: 2 }),
      await finishChat(model, { maxOutputTokens: 2 }),
    ];
    expect(second.usage.inputTokens).toBe(first.usage.inputTokens);
    expect(second.usage.cachedTokens).toBeGreaterThan(0);
    await expect(
      finishChat(model, { messages: user("word ".repeat(contextTokens + 1)) }),
    ).rejects.toMatchObject({ kind: "context-overflow" });
  });
});

it.each([url, llamaCpp].filter(Boolean))(
  "holds a model to a schema through the compatible API of %s",
  async (root) => {
    const providers = providersAt("openai", root);
    const listed = (await providers.list(never)).find(({ id }) => id.startsWith("lab/"));
    const model = await providers.open(root === url ? producer.replace("ollama/", "lab/") : listed.id, never);
    const schema = {
      type: "object",
      properties: { sky: { enum: ["red", "green"] } },
      required: ["sky"],
      additionalProperties: false,
    };
    const { text } = await finishChat(model, {
      messages: user("What colour is the sky? Answer in JSON."),
      schema,
      // Room for all the white space that the grammar allows.
      maxOutputTokens: 200,
    });
    expect(["red", "green"]).toContain(JSON.parse(text).sky);
  },
);
