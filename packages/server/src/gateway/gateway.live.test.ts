import { createOpenAI } from "@ai-sdk/openai";
import { qwenTemplate } from "@crosscheck/providers/setup/hub-models";
import { addTinyModel } from "@crosscheck/providers/testing/add-tiny-model";
import { liveOllama } from "@crosscheck/providers/testing/live-ollama";
import { startLocalServer } from "@crosscheck/providers/testing/local-server";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { generateText } from "ai";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createApi } from "../api/api";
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

it.each([
  ["JSON, of a direct call", JsonExporter, "client"],
  ["protobuf, of a direct call", ProtobufExporter, "client"],
  ["protobuf, of a call through the gateway", ProtobufExporter, "provider"],
])("books spans in %s once, with Ollama's counts", async (name, Exporter, source) => {
  const api = createApi(server.services);
  const statuses = [];
  const collector = await startLocalServer(async ({ url, headers }, body, response) => {
    const reply = await api(
      new Request(`http://127.0.0.1${url}`, { method: "POST", headers, body }),
      "127.0.0.1",
    );
    statuses.push(reply.status);
    response
      .writeHead(reply.status, Object.fromEntries(reply.headers))
      .end(Buffer.from(await reply.arrayBuffer()));
  });
  const { apiKey } = asking;
  const exporter = new Exporter({
    url: `${collector.url}/api/v1/otel/v1/traces`,
    headers: { authorization: `Bearer ${apiKey}` },
  });
  const tracing = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
  tracing.register();
  const { call } = server.services.database.prisma;
  const before = (await call.findMany()).map(({ id }) => id);
  const baseURL = `${source === "client" ? liveOllama().url : asking.urls.openai}/v1`;
  const { usage } = await generateText({
    model: createOpenAI({ baseURL, apiKey }).chat(asking.model),
    // Of a length of its own, so that no other test's call has the same counts.
    prompt: `Greet me, for spans in ${name}.`,
    experimental_telemetry: { isEnabled: true, tracer: tracing.getTracer("ai") },
  });
  await tracing.shutdown();
  await collector.close();
  expect(statuses).toEqual([200]);
  expect(usage.outputTokens).toBeGreaterThan(0);
  expect(await call.findMany({ where: { id: { notIn: before } } })).toMatchObject([
    { source, inputTokens: usage.inputTokens, outputTokens: usage.outputTokens },
  ]);
});
