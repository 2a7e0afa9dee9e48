import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { createOpenAI } from "@ai-sdk/openai";
import { unknownUsage } from "@crosscheck/core/models/model";
import { sendJson, startLocalServer } from "@crosscheck/providers/testing/local-server";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { generateText } from "ai";
import { afterEach, beforeAll, expect, test } from "vitest";
import { createApi } from "../api/api";
import { callWriter } from "../ledger/call-writer";
import { reconcile } from "../ledger/reconcile";
import { getRun } from "../runs/get-run";
import { createApiKey } from "../team/api-keys";
import { findProject } from "../team/projects";
import { type TestServer, type TestUser, testServer } from "../testing/test-server";
import { forgetTraces, verifyParcel } from "./parcels";
import { chat, hexId, otlpJson, type TestSpan } from "./testing/otlp-json";

const path = "/api/v1/otel/v1/traces";
let server: TestServer;
let member: TestUser;
let api: ReturnType<typeof createApi>;
let projectId: string;
let traces = 0;
const seen: string[] = [];

beforeAll(async () => {
  server = await testServer("http://127.0.0.1:9");
  member = await server.addUser("member");
  api = createApi(server.services);
  ({ id: projectId } = await findProject(server.services.database.prisma));
  Object.assign(
    member,
    await createApiKey(server.services, member.actor, { name: "app", project: projectId }),
  );
  return () => server.services.close();
});
afterEach(() => expect(server.errors).toEqual([]));

function post(body: string | Uint8Array, headers: Record<string, string> = {}): Promise<Response> {
  const all = { authorization: `Bearer ${member.apiKey}`, "content-type": "application/json", ...headers };
  return api(new Request(`http://127.0.0.1${path}`, { method: "POST", body, headers: all }), "127.0.0.1");
}

async function send(...spans: TestSpan[]): Promise<void> {
  expect(await (await post(JSON.stringify(otlpJson(spans)))).json()).toEqual({});
}

/** The calls that have come since it was last asked, each with its run. */
async function newCalls() {
  while (await verifyParcel(server.services));
  const calls = await server.services.database.prisma.call.findMany({
    where: { id: { notIn: seen } },
    orderBy: { inputTokens: "asc" },
  });
  seen.push(...calls.map(({ id }) => id));
  return Promise.all(
    calls.map(async (call) => ({ ...call, run: call.runId && (await getRun(server.services, call.runId)) })),
  );
}

const failedRun = { live: true, task: "List 3 birds.", output: "1. Wren", cause: "item-count" };

test.each([
  ["JSON", JsonExporter, "none"],
  ["gzipped protobuf", ProtobufExporter, "gzip"],
])(
  "the AI SDK's telemetry, exported as %s, is one priced call and its run",
  async (_, Exporter, compression) => {
    const local = await startLocalServer(async ({ url, headers }, bytes, response) => {
      if (url === path) {
        const reply = await post(bytes, headers as Record<string, string>);
        return response
          .writeHead(reply.status, Object.fromEntries(reply.headers))
          .end(Buffer.from(await reply.arrayBuffer()));
      }
      sendJson(response, 200, {
        id: `chatcmpl-${compression}`,
        choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "1. Wren" } }],
        usage: {
          ...{ prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 60 } },
          ...{ completion_tokens: 20, completion_tokens_details: { reasoning_tokens: 5 } },
        },
      });
    });
    const exporter = new Exporter({ url: local.url + path, compression });
    const provider = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
    provider.register();
    await generateText({
      model: createOpenAI({ baseURL: local.url, apiKey: "x" }).chat("gpt-4o"),
      prompt: "List 3 birds.",
      experimental_telemetry: {
        isEnabled: true,
        tracer: provider.getTracer("ai"),
        metadata: { customer: "acme" },
      },
    });
    await provider.shutdown();
    await local.close();
    const calls = await newCalls();
    expect(calls).toMatchObject([
      {
        ...{ model: "openai/gpt-4o", source: "client", tags: { customer: "acme" }, run: failedRun },
        ...{ inputTokens: 100, cachedTokens: 60, outputTokens: 20, reasoningTokens: 5 },
      },
    ]);
    expect(String(calls[0].costUsd)).toBe("0.000375");
  },
);

const recorded = readFileSync(new URL("testing/recorded-requests.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

test.each(recorded.map((line, index) => ({ ...JSON.parse(line), index })))(
  "reads $name, once",
  async ({ name, request, index }) => {
    // Every recording has the first reply of its server.
    const text = JSON.stringify(request).replace(/(msg_|chatcmpl-)1/g, `$1x${index}`);
    // Moved to the present, since a span from after this machine's date is refused.
    const times = /(?<=imeUnixNano":")\d+/g;
    const shift = BigInt(Date.now()) * 1_000_000n - BigInt(text.match(times)[0]);
    const body = text.replace(times, (time) => String(BigInt(time) + shift));
    for (const _ of [1, 2]) expect((await post(body)).status).toBe(200);
    const transcript = [
      { text: "Be brief." },
      { role: "user" },
      { name: "search", arguments: { q: 1 }, result: { text: "wren" } },
      {},
    ];
    expect(await newCalls()).toMatchObject([
      {
        ...{ inputTokens: 100, outputTokens: 20, pricing: "paid" },
        ...(name.includes("Anthropic") && {
          model: "anthropic/claude-sonnet-4-5",
          cachedTokens: 60,
          cacheWriteTokens: 30,
        }),
        run: name.startsWith("OpenTelemetry") ? null : { ...failedRun, transcript },
      },
    ]);
  },
);

test.each<[string, Pick<TestSpan, "attributes" | "events">]>([
  [
    "numbered attributes",
    {
      attributes: {
        "gen_ai.prompt.0.role": "user",
        "gen_ai.prompt.0.content": "List 3 birds.",
        "gen_ai.completion.0.content": "1. Wren",
      },
    },
  ],
  ["plain text", { attributes: { "gen_ai.prompt": "List 3 birds.", "gen_ai.completion": "1. Wren" } }],
  [
    "an event for each message",
    {
      events: {
        "gen_ai.user.message": { content: "List 3 birds." },
        "gen_ai.choice": { message: '{"content": "1. Wren"}' },
      },
    },
  ],
  [
    "content events",
    {
      events: {
        "gen_ai.content.prompt": { "gen_ai.prompt": '[{"role": "user", "content": "List 3 birds."}]' },
        "gen_ai.content.completion": { "gen_ai.completion": '[{"role": "assistant", "content": "1. Wren"}]' },
      },
    },
  ],
])("reads the older conventions' %s, at the span's time", async (_, { attributes, events }) => {
  const start = Date.UTC(2025, 5, 1, 12, 0, 0, 123);
  const older = {
    "gen_ai.system": "OpenAI",
    "gen_ai.request.model": "gpt-4o",
    "gen_ai.usage.prompt_tokens": 7,
    "gen_ai.usage.completion_tokens": 2,
  };
  await send({
    trace: ++traces,
    id: 1,
    start,
    events,
    attributes: { ...older, ...attributes, "crosscheck.tags": "a=b" },
  });
  const run = { ...failedRun, createdAt: new Date(start).toISOString() };
  expect(await newCalls()).toMatchObject([
    { inputTokens: 7, startedAt: new Date(start), durationMs: 500, tags: { a: "b" }, run },
  ]);
});

test("a turn that calls tools has no run, and messages that are cut off have one that says so", async () => {
  const output =
    '[{"role": "assistant", "parts": [{"type": "text", "content": "Hm"}, {"type": "tool_call", "name": "f"}]}]';
  await send(
    {
      trace: ++traces,
      id: 1,
      attributes: chat(1, 1, { "gen_ai.prompt": "Hi", "gen_ai.output.messages": output }),
    },
    { trace: traces, id: 2, attributes: chat(2, 1, { "gen_ai.output.messages": output.slice(0, 30) }) },
  );
  expect(await newCalls()).toMatchObject([{ run: null }, { run: { cause: "unverified" } }]);
});

test.each(
  ["chat", "invoke_agent"].flatMap((operation) =>
    ["0123", "3210", "0231", "2031"].map((order) => [operation, order]),
  ),
)("a %s span that sums its children is not counted, in the order %s", async (operation, order) => {
  const trace = ++traces;
  const spans = [
    { trace, id: 1, attributes: chat(30, 3, { "gen_ai.operation.name": operation }) },
    { trace, id: 2, parent: 1 },
    { trace, id: 3, parent: 2, attributes: chat(10, 1) },
    { trace, id: 4, parent: 2, attributes: chat(20, 2) },
  ];
  for (const index of order + order) await send(spans[Number(index)]);
  expect(await newCalls()).toMatchObject([{ inputTokens: 10 }, { inputTokens: 20 }]);
});

test("two instrumentations of one call count once, and two like calls count twice", async () => {
  const reply = { "gen_ai.response.id": "twin" };
  await send({ trace: ++traces, id: 1, attributes: chat(1, 1, reply) });
  await send({ trace: ++traces, id: 1, scope: "other", attributes: chat(1, 1, reply) });
  const [first, second] = [1, 2].map((id) => ({ trace: traces + 1, id, attributes: chat(2, 2) }));
  await Promise.all([send(first), send(second), send(first), send({ ...second, id: 3, scope: "other" })]);
  traces++;
  expect((await newCalls()).map(({ inputTokens }) => inputTokens)).toEqual([1, 2, 2]);
});

test.each(["its reply's id", "its traceparent", "its time and counts"])(
  "a call through the gateway is known by %s",
  async (way) => {
    const trace = ++traces;
    const writer = callWriter(server.services);
    const traceParent = way === "its traceparent" ? `${hexId(trace, 32)}-${hexId(2, 16)}` : undefined;
    const opened = { projectId, personId: member.actor.id, model: "office/gpt-4o", price: null, traceParent };
    const { id } = await writer.open({ ...opened, role: "producer", stage: "produce" });
    const usage = { ...unknownUsage, inputTokens: trace, outputTokens: 5 };
    const end = {
      status: "completed",
      usage,
      rawUsage: null,
      costUsd: null,
      durationMs: 400,
      error: null,
    } as const;
    void writer.settle({ id, end, responseId: `reply-${trace}` });
    await writer.settled();
    const { startedAt } = (await newCalls())[0];
    // A clock that is a minute off rules out a match by time.
    const start = startedAt.getTime() - (way === "its time and counts" ? 30 : 60_000);
    const attributes = chat(
      trace,
      5,
      way === "its reply's id" ? { "gen_ai.response.id": `reply-${trace}` } : {},
    );
    await send({ trace, id: 2, parent: 1 }, { trace, id: 1, parent: 3, start, attributes });
    await send({ trace, id: 3, start, attributes, scope: "outer" });
    expect(await newCalls()).toEqual([]);
    await send({ trace: ++traces, id: 1, start, attributes: chat(trace, 5) });
    expect(await newCalls()).toHaveLength(1);
  },
);

test.each([
  ["an answer is not the call that failed beside it", "failed", {}, 1],
  ["an answer is not the call that was cancelled beside it", "cancelled", {}, 1],
  ["an enforced answer has the counts of two calls", "completed", { "gen_ai.response.id": "enforced" }, 0],
] as const)("through the gateway, %s", async (_, status, more, added) => {
  const writer = callWriter(server.services);
  const opened = { projectId, personId: member.actor.id, model: "office/beside", price: null };
  const { id } = await writer.open({ ...opened, role: "producer", stage: "produce" });
  const usage = added ? unknownUsage : { ...unknownUsage, inputTokens: 10, outputTokens: 5 };
  const end = { status, usage, rawUsage: null, costUsd: null, durationMs: 400, error: null };
  await writer.settle({ id, end, responseId: added ? undefined : "enforced" });
  const start = (await newCalls())[0].startedAt.getTime();
  const attributes = chat(31, 11, { ...more, "gen_ai.request.model": "beside" });
  await send({ trace: ++traces, id: 1, start, attributes });
  expect(await newCalls()).toHaveLength(added);
});

test("an agent's counts stand where its calls have none, whatever else comes", async () => {
  const trace = ++traces;
  await send(
    { trace, id: 1, attributes: chat(30, 3, { "gen_ai.operation.name": "invoke_agent" }) },
    { trace, id: 2, parent: 1, attributes: { "gen_ai.request.model": "gpt-4o" } },
  );
  await send({ trace, id: 3, parent: 1 });
  expect(await newCalls()).toMatchObject([{ inputTokens: 30 }]);
});

test("bad spans are rejected by name, and the rest are stored", async () => {
  const spans = [
    { trace: 0, id: 1 },
    { trace: ++traces, id: 1, attributes: chat(-1, 1) },
    { trace: traces, id: 2, start: 5, attributes: chat(1, 1) },
    {
      trace: traces,
      id: 3,
      attributes: chat(3, 1, { "crosscheck.tag.a": "x".repeat(300), "gen_ai.request.model": "a\0b" }),
    },
  ];
  const response = await post(gzipSync(JSON.stringify(otlpJson(spans))), { "content-encoding": "gzip" });
  const errorMessage = expect.stringMatching(/traceId.*input_tokens.*startTime.*tag "a"/);
  expect(await response.json()).toEqual({ partialSuccess: { rejectedSpans: "3", errorMessage } });
  expect(await newCalls()).toMatchObject([{ inputTokens: 3, model: "openai/a_b", pricing: "unpriced" }]);
});

const protobuf = { "content-type": "application/x-protobuf" };
const gzip = { "content-encoding": "gzip" };

test.each<[number, string, string | Uint8Array, Record<string, string>]>([
  [200, "", "", protobuf],
  [400, "protobuf", "\n\x7fabc", protobuf],
  [400, "JSON", "{", {}],
  [400, "resourceSpans", '{"resourceMetrics": []}', {}],
  [400, "gzip", "{}", gzip],
  [401, "unknown or revoked", "", { ...protobuf, authorization: "Bearer cck_x" }],
  [413, "Unpacked", gzipSync(Buffer.alloc(33 * 2 ** 20), { level: 1 }), gzip],
  [415, "application/x-protobuf", "{}", { "content-type": "text/plain" }],
])("answers %i and %j in the request's encoding", async (status, words, body, headers) => {
  const response = await post(body, headers);
  const type =
    headers["content-type"] === protobuf["content-type"] ? protobuf["content-type"] : "application/json";
  expect([response.status, response.headers.get("content-type")]).toEqual([status, type]);
  expect(await response.text()).toContain(words);
});

test("past what it can take it answers 429, and what it accepted is stored", async () => {
  const requests = Array.from({ length: 300 }, () =>
    otlpJson([{ trace: ++traces, id: 1, attributes: chat(1, 1) }]),
  );
  const responses = await Promise.all(requests.map((request) => post(JSON.stringify(request))));
  const refused = responses.filter(({ status }) => status !== 200);
  expect(new Set(refused.map(({ status, headers }) => `${status} ${headers.get("retry-after")}`))).toEqual(
    new Set(["429 2"]),
  );
  expect(await newCalls()).toHaveLength(300 - refused.length);
});

test("the sums equal the rows, and traces are forgotten after a day", async () => {
  const { database } = server.services;
  expect(Object.values((await reconcile(database.prisma)).wrongRows).filter(Boolean)).toEqual([]);
  await database.prisma.tracePart.updateMany({ where: { part: 0 }, data: { createdAt: new Date(0) } });
  await forgetTraces(server.services);
  expect(await database.prisma.tracePart.aggregate({ _min: { part: true } })).toEqual({ _min: { part: 1 } });
});
