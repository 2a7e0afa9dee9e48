import { qwenTemplate } from "@crosscheck/providers/setup/hub-models";
import { addTinyModel } from "@crosscheck/providers/testing/add-tiny-model";
import { liveOllama } from "@crosscheck/providers/testing/live-ollama";
import { afterAll, beforeAll, expect, it } from "vitest";
import { callWriter } from "../ledger/call-writer";
import { liveRunsStored } from "../live/submit-live-run";
import { type TestServer, testServer } from "../testing/test-server";
import { type Asking, realClients } from "./testing/real-clients";
import { serveGateway } from "./testing/serve-gateway";

let server: TestServer;
let served: Awaited<ReturnType<typeof serveGateway>>;
let asking: Omit<Asking, "stream">;

beforeAll(async () => {
  const { url } = liveOllama();
  await addTinyModel(url, "gateway-greeter", { scripts: { "\n": ["Hello", " there"] } });
  const script = ["<tool_call>", '{"name":"weather","arguments":{"city":"Oslo"}}', "</tool_call>"];
  await addTinyModel(url, "gateway-caller", {
    architecture: "qwen2",
    scripts: { "\n": script },
    template: qwenTemplate,
  });
  server = await testServer(url);
  served = await serveGateway(server.services);
  const base = `${served.url}/ollama`;
  asking = {
    urls: { openai: base, anthropic: base, ollama: base },
    apiKey: (await server.addUser("member")).apiKey,
    ...{
      headers: {},
      model: "gateway-greeter",
      system: "Answer in JSON.",
      prompt: "Greet me.",
      tools: false,
    },
  };
});
afterAll(async () => {
  await served.close();
  await server.services.close();
});

/** What the client heard, and the calls that it made, whose counts it must have been told. */
async function ask(client, more) {
  const { call } = server.services.database.prisma;
  const skip = await call.count();
  const heard = await realClients[client]({ ...asking, ...more });
  await callWriter(server.services).settled();
  await liveRunsStored(server.services);
  const calls = await call.findMany({ skip, orderBy: { id: "asc" } });
  const sum = (column) => calls.reduce((total, row) => total + (row[column] ?? Number.NaN), 0);
  expect(heard.tokens).toEqual([sum("inputTokens"), sum("outputTokens")]);
  expect(server.errors).toEqual([]);
  return [heard, calls.map(({ stage, status, runId }) => [stage, status, runId !== null])];
}

it.each(Object.keys(realClients).flatMap((client) => [false, true].map((stream) => [client, stream])))(
  "serves %s from a real Ollama (stream: %s)",
  async (client, stream) => {
    const first = ["produce", "completed", true];
    expect(await ask(client, { stream })).toMatchObject([{ text: "Hello there" }, [first]]);
    expect(await ask(client, { stream, headers: { "x-crosscheck-mode": "enforce" } })).toMatchObject([
      { text: "Hello there" },
      [first, ["repair", "completed", true]],
    ]);
    if (client === "ollama generate") return;
    expect(await ask(client, { stream, model: "gateway-caller", tools: true })).toMatchObject([
      { calls: [{ city: "Oslo" }] },
      [["produce", "completed", false]],
    ]);
  },
);
