import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createProviders } from "../providers";
import type { Handler } from "../testing/local-server";
import { answer, replay, serveRoutes } from "../testing/recorded-ollama";

const never = new AbortController().signal;

async function infoFrom(routes: Record<string, Handler>, contextTokens?: number) {
  const { url } = await serveRoutes(routes);
  return (await createProviders({ ollamaHost: url, contextTokens }).open("ollama/tiny:latest", never)).info;
}

describe("opening a model", () => {
  it("reads its weights and capabilities, and lowers the window to the trained length", async () => {
    expect(await infoFrom({ show: replay("show-tool") }, 100_000)).toEqual({
      id: "ollama/tiny",
      weights: "sha256-996468dacb0a4c5459c1c1a2397212911474a77dc5ff533247e689af57439de2",
      architecture: "llama",
      vendor: null,
      local: true,
      parameters: 518_080,
      tools: true,
      thinking: false,
      contextTokens: 8192,
    });
  });

  it.each([
    ["show-tiny-copy", true],
    ["show-tiny-grandchild", true],
    ["show-tiny-q8", false],
    ["show-other-weights", false],
  ])("tells whether %s has the same weights: %s", async (recording, same) => {
    const original = await infoFrom({ show: replay("show-tiny") });
    expect((await infoFrom({ show: replay(recording) })).weights === original.weights).toBe(same);
  });

  it.each([
    ["an empty description", { show: answer({}) }],
    ["no description at all", {}],
  ])("falls back to the digest with %s", async (_name, routes) => {
    const tags = answer({ models: [{ name: "tiny:latest", digest: "abc" }] });
    expect(await infoFrom({ ...routes, tags })).toMatchObject({
      weights: "abc",
      tools: false,
      contextTokens: 8192,
    });
  });

  it("names the installed models when it is not among them", async () => {
    const { url } = await serveRoutes({ show: replay("show-missing-model"), tags: replay("tags") });
    await expect(createProviders({ ollamaHost: url }).open("ollama/nope", never)).rejects.toMatchObject({
      kind: "unknown-model",
      retryable: false,
      message: expect.stringMatching(/Installed: ollama\/.*"ollama pull nope"/),
    });
  });

  it("refuses one that cannot chat", async () => {
    await expect(infoFrom({ show: answer({ capabilities: ["embedding"] }) })).rejects.toThrow(/cannot chat/);
  });

  it("does not blame credentials when Ollama's cloud is off", async () => {
    const show = answer({ error: "ollama cloud is disabled: remote model details are unavailable" }, 403);
    await expect(infoFrom({ show })).rejects.toThrow(/Choose a local model/);
  });

  it("shares one request, which a caller's abort leaves running", async () => {
    const { url, hits } = await serveRoutes({ show: replay("show-tiny") });
    const { open } = createProviders({ ollamaHost: url });
    const controller = new AbortController();
    const left = open("ollama/tiny", controller.signal);
    const others = Array.from({ length: 50 }, () => open("ollama/tiny:latest", never));
    controller.abort(new Error("cancelled"));

    await expect(left).rejects.toBe(controller.signal.reason);
    await Promise.all(others);
    expect(hits).toEqual(["show"]);
  });

  it("comes to notice a name that was given to other weights", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const routes = { show: replay("show-tiny") };
    const { open } = createProviders({ ollamaHost: (await serveRoutes(routes)).url });
    const weights = async () => (await open("ollama/tiny", never)).info.weights;
    const before = await weights();
    routes.show = replay("show-other-weights");
    vi.advanceTimersByTime(2000);
    expect(await weights()).not.toBe(before);
  });
});

describe("listing models", () => {
  it("leaves out those that cannot chat or are damaged", async () => {
    const shows: Record<string, Handler> = {
      chat: replay("show-tiny"),
      embed: answer({ model_info: { "bert.pooling_type": 1 } }),
      damaged: answer({ error: "invalid file magic" }, 500),
    };
    const { url } = await serveRoutes({
      tags: answer({ models: Object.keys(shows).map((name) => ({ name: `${name}:latest`, size: 5 })) }),
      show: (request, body, response) => shows[JSON.parse(String(body)).model]?.(request, body, response),
    });
    expect(await createProviders({ ollamaHost: url }).list(never)).toMatchObject([
      { id: "ollama/chat", sizeBytes: 5 },
    ]);
  });
});
