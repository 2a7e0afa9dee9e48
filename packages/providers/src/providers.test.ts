import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createProviders, type PullProgress } from "./providers";
import { finishChat } from "./testing/finish-chat";
import { unusedUrl } from "./testing/local-server";
import { answer, serveRoutes } from "./testing/recorded-ollama";
import { type ScriptedReply, startScriptedOllama } from "./testing/scripted-ollama";

const never = new AbortController().signal;

async function scripted(reply: ScriptedReply = {}) {
  const ollama = await startScriptedOllama({ models: { "team/writer:8b": { reply: () => reply } } });
  onTestFinished(ollama.close);
  return createProviders({ ollamaHost: ollama.url });
}

describe("model ids", () => {
  it.each([
    ["qwen3:8b", "ollama/qwen3:8b"],
    ["Ollama/qwen3", "ollama/qwen3"],
    ["team/writer", "ollama/team/writer"],
    ["ollama/", "ollama/gemma3:4b"],
  ])("shows how to spell %j", async (id, spelling) => {
    await expect((await scripted()).open(id, never)).rejects.toMatchObject({
      kind: "unknown-model",
      message: expect.stringContaining(`such as ${spelling}.`),
    });
  });

  it("may hold further slashes", async () => {
    const providers = await scripted({ text: "Grüße 🙂", inputTokens: 5, outputTokens: null });
    expect(await finishChat(await providers.open("ollama/team/writer:8b", never))).toMatchObject({
      text: "Grüße 🙂",
      usage: { inputTokens: 5, outputTokens: null },
    });
  });
});

describe("health", () => {
  it("sends credentials and does not show them", async () => {
    const version = vi.fn(answer({ version: "1.2" }));
    const { url } = await serveRoutes({ version });
    const health = await createProviders({ ollamaHost: url.replace("//", "//ann:secret@") }).health(never);
    expect(health).toEqual([
      {
        provider: "ollama",
        kind: "ollama",
        url,
        reachable: true,
        version: "1.2",
        problem: null,
        unused: false,
      },
    ]);
    expect(version.mock.lastCall?.[0].headers.authorization).toBe(`Basic ${btoa("ann:secret")}`);
  });

  it("says how to start a stopped Ollama, as every other request does", async () => {
    const providers = createProviders({ ollamaHost: await unusedUrl() });
    const message = expect.stringContaining('"ollama serve"');
    expect(await providers.health(never)).toMatchObject([{ reachable: false, problem: message }]);
    await expect(providers.list(never)).rejects.toMatchObject({ kind: "unreachable", message });
    await expect(providers.open("ollama/x", never)).rejects.toMatchObject({ kind: "unreachable", message });
  });

  it("gives up on a silent server", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const { url } = await serveRoutes({ version: () => void vi.advanceTimersByTime(3000) });
    expect(await createProviders({ ollamaHost: url }).health(never)).toMatchObject([
      { reachable: false, problem: expect.stringContaining("no answer") },
    ]);
  });
});

describe("pull", () => {
  it("reports progress, after which the model is listed", async () => {
    const providers = await scripted();
    const steps: PullProgress[] = [];
    for await (const progress of providers.pull("ollama/fresh", never)) steps.push(progress);
    expect(steps.map((progress) => progress.completed)).toEqual([null, 0, 500_000, 1_000_000, null, null]);
    expect((await providers.list(never)).map((model) => model.id)).toContain("ollama/fresh");
  });

  it("fails for a name that the library lacks", async () => {
    const steps = (await scripted()).pull("ollama/missing", never);
    await steps.next();
    await expect(steps.next()).rejects.toMatchObject({ kind: "unknown-model", retryable: false });
  });
});
