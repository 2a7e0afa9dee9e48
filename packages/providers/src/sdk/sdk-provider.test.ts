import { afterEach, describe, expect, it, vi } from "vitest";
import { finishChat } from "../testing/finish-chat";
import { answer, replay } from "../testing/recorded-ollama";
import { serveApi } from "../testing/serve-api";
import { readListing } from "./listed-model";
import { hostOf } from "./load-listing";
import { findModel } from "./sdk-provider";

const never = new AbortController().signal;
const listing = (...data) => answer({ data });

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ["openai", { authorization: "Bearer own-key" }],
  ["anthropic", { "x-api-key": "own-key" }],
])("the %s SDK", (kind, credentials) => {
  it.each(["own-key", null])("takes nothing from the environment, with the key %s", async (apiKey) => {
    const decoy = await serveApi(kind, {});
    const { url } = (await decoy.providers.health(never))[0];
    for (const name of [
      "API_KEY",
      "ADMIN_KEY",
      "AUTH_TOKEN",
      "ORG_ID",
      "PROJECT_ID",
      "WORKSPACE_ID",
      "PROFILE",
    ])
      vi.stubEnv(`${kind.toUpperCase()}_${name}`, "stray");
    vi.stubEnv(`${kind.toUpperCase()}_CUSTOM_HEADERS`, "X-Team: stray\nAuthorization: stray");
    vi.stubEnv(`${kind.toUpperCase()}_BASE_URL`, url);
    decoy.headers.length = 0;

    const { open, headers } = await serveApi(kind, { chat: replay("ollama-stream", kind) }, { apiKey });
    await finishChat(await open());
    expect(headers).toHaveLength(2);
    expect(JSON.stringify(headers)).not.toMatch(/stray|unused|stainless/);
    for (const sent of headers) expect(sent).toMatchObject(apiKey ? credentials : {});
    expect(decoy.headers).toEqual([]);
  });
});

describe("the list of models", () => {
  it("holds those that chat, with what is said of them, from one request", async () => {
    const described = { id: "maker/big", context_length: 64_000, supported_parameters: ["reasoning"] };
    const models = vi.fn(
      listing(
        { id: "text-embedding-3-small" },
        described,
        { id: "models/gemini-2.5-pro", owned_by: "google" },
        { id: "a b" },
        null,
      ),
    );
    const { providers, open } = await serveApi("openai", { models }, { vendor: "openrouter" });
    await Promise.all([open(), open()]);
    expect(models).toHaveBeenCalledOnce();
    expect(await providers.list(never)).toMatchObject([
      { id: "lab/gemini-2.5-pro", tools: true, thinking: true },
      {
        id: "lab/maker/big",
        tools: false,
        thinking: true,
        contextTokens: 64_000,
        vendor: "openrouter",
        local: false,
      },
    ]);
  });

  it("learns from llama.cpp which model it has, whether that takes tools, and whether the key is right", async () => {
    const models = replay("llama-cpp-models", "openai");
    const { open } = await serveApi("openai", {
      models,
      props: answer({ chat_template_caps: { supports_tool_calls: false } }),
    });
    expect((await open("smol")).info).toMatchObject({
      tools: false,
      contextTokens: 512,
      parameters: 134_515_008,
    });
    await expect(open("other")).rejects.toMatchObject({
      kind: "unknown-model",
      message: expect.stringContaining("It has lab/smol."),
    });

    const { providers } = await serveApi("openai", {
      models,
      props: answer({ error: "Invalid API Key" }, 401),
    });
    expect((await providers.health(never))[1].problem).toMatch(/denied access.*Set the key of lab/);
  });

  it("takes the weights of an Ollama's models from its own API", async () => {
    const routes = {
      models: listing({ id: "tiny:latest", owned_by: "library" }),
      tags: answer({ models: [{ name: "tiny" }] }),
      show: replay("show-tiny"),
    };
    const { open, providers } = await serveApi("openai", routes);
    const { weights } = (await providers.open("ollama/tiny", never)).info;
    expect((await open("tiny")).info).toMatchObject({ weights, tools: false, contextTokens: null });
  });

  it("is read again for a model that a local server has just loaded", async () => {
    const data = [{ id: "m", owned_by: "vllm" }];
    const { open } = await serveApi("openai", { models: answer({ data }) });
    await open();
    data.push({ id: "new", owned_by: "vllm" });
    expect((await open("new")).info.id).toBe("lab/new");
  });

  it("is not needed to use a model", async () => {
    const { open, providers } = await serveApi(
      "openai",
      { models: answer({ error: "Missing scopes" }, 403) },
      { tools: false },
    );
    expect((await open()).info).toMatchObject({ id: "lab/m", tools: false });
    expect((await providers.health(never))[1].reachable).toBe(false);
  });

  it.each(["openai", "anthropic"])("is not read from a web page by the %s adapter", async (kind) => {
    const { providers } = await serveApi(kind, {
      models: (_request, _body, response) => response.end("<html>"),
    });
    expect((await providers.health(never))[1].problem).toMatch(/could not be read/);
  });
});

describe("a name", () => {
  const models = readListing(
    ["gpt-4o", "gpt-4o-mini", "claude-sonnet-4-5-20250929", "maker/big"].map((id) => ({ id })),
  );
  const find = (name, host) => findModel("lab", name, { host, software: null, models });

  it.each(["claude-sonnet-4-5", "maker/big:nitro"])("%s is sent as it was written", (name) => {
    expect(find(name, "openrouter").name).toBe(name);
  });

  it("is refused, with the nearest, only by a host that lists all it serves", () => {
    expect(() => find("gpt-4o-mnii", "openai")).toThrow(/It has lab\/gpt-4o(-mini)?, lab\/gpt-4o/);
    expect(find("my-deployment", "azure").name).toBe("my-deployment");
  });
});

it.each([
  ["https://api.openai.com/v1", "openai"],
  ["https://api.anthropic.com", "anthropic"],
  ["https://generativelanguage.googleapis.com/v1beta/openai", "google"],
  ["https://openrouter.ai/api/v1", "openrouter"],
  ["https://gateway.example/v1", null],
  ["https://gateway.example/https://api.openai.com/v1", null],
  ["http://127.0.0.1:8080/v1", null],
])("reads from %s, without a request, that its vendor is %s", async (url, vendor) => {
  expect(await hostOf(url)).toBe(vendor);
});
