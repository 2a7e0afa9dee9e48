import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { gzipSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import { sendJson } from "@crosscheck/providers/testing/local-server";
import { Ollama } from "ollama";
import OpenAI from "openai";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { callWriter } from "../ledger/call-writer";
import { accountForLostRuns } from "../live/account-for-lost-runs";
import { createApiKey, listApiKeys, revokeApiKey } from "../team/api-keys";
import { eventually, signIn } from "../testing/test-server";
import { gatewayRig, providerKey, sealedHeader } from "./testing/gateway-rig";
import { providerReply } from "./testing/provider-replies";
import { realClients } from "./testing/real-clients";
import { serveGateway } from "./testing/serve-gateway";

const rig = gatewayRig();
const [good, bad] = ["1. Kéa\n2. Owl\n3. Emu", "1. Kéa\n2. Owl"];
const chat = { model: "m", max_tokens: 100, messages: [{ role: "user", content: "List 3 birds." }] };
const streamed = { ...chat, stream: true };
const route = "/openai/v1/chat/completions";
const enforcing = { "x-crosscheck-mode": "enforce" };
const eventStream = { "content-type": "text/event-stream" };
const framesOf = (said, body = streamed) => providerReply("/v1/chat/completions", body, said, "id-1").frames;

const post = (body = chat, headers = {}, { path = route, url = rig.url, ...init } = {}) =>
  fetch(url + path, {
    method: "POST",
    body: typeof body === "string" ? body : JSON.stringify(body),
    headers: { authorization: `Bearer ${rig.apiKey}`, ...headers },
    ...init,
  });

async function change(path, body) {
  const response = await rig.server.send(rig.admin, "PUT", `/api/internal/${path}`, body);
  expect(response.ok, await response.text()).toBe(true);
}

/** The provider's side of the next request, which it leaves to the test. */
const nextResponse = () => new Promise((resolve) => rig.script.push((_, __, response) => resolve(response)));

describe.each(Object.entries(realClients))("%s", (name, client) => {
  const ask = (more) =>
    client({
      urls: { openai: `${rig.url}/openai`, anthropic: `${rig.url}/anthropic`, ollama: `${rig.url}/ollama` },
      ...{ apiKey: rig.apiKey, headers: {}, model: "m", system: "Use no emoji.", prompt: "List 3 birds." },
      ...more,
    });

  it.each([false, true])("is served, checked and repaired (stream: %s)", async (stream) => {
    rig.script.push(bad, bad, good, { city: "Oslo" });
    expect(await ask({ stream })).toEqual({ text: bad, calls: [], tokens: [10, 5] });
    expect(await ask({ stream, headers: enforcing })).toEqual({ text: good, calls: [], tokens: [20, 10] });
    expect(rig.seen[2].body).toMatch(/no emoji.*Owl.*checked and is wrong/);
    const tools = name !== "ollama generate";
    if (tools) expect((await ask({ stream, tools, headers: enforcing })).calls).toEqual([{ city: "Oslo" }]);

    const calls = await rig.calls();
    const row = {
      status: "completed",
      inputTokens: 10,
      cachedTokens: 4,
      outputTokens: 5,
      source: "provider",
    };
    expect(calls).toMatchObject([
      row,
      row,
      { ...row, stage: "repair" },
      ...(tools ? [{ ...row, runId: null }] : []),
    ]);
    expect(await rig.run(calls[0].runId)).toMatchObject({
      verdict: "failed",
      demands: expect.arrayContaining([expect.objectContaining({ text: expect.stringContaining("emoji") })]),
    });
    expect(await rig.run(calls[2].runId)).toMatchObject({
      verdict: "passed",
      output: good,
      calls: [{ draft: 1 }, { draft: 2 }],
    });
  });

  it("hears of a spent budget, and does not try again", async () => {
    await change(`projects/${rig.project}/budget`, { budget: { tokens: 50 } });
    const sent = vi.spyOn(globalThis, "fetch");
    onTestFinished(() => sent.mockRestore());
    await expect(ask({})).rejects.toThrow("monthly budget of 50 tokens");
    expect([sent.mock.calls.length, rig.seen, await rig.calls()]).toEqual([1, [], []]);
  });
});

it("books embeddings, and passes on lists of models without booking them", async () => {
  const { url, apiKey } = rig;
  const openai = new OpenAI({ baseURL: `${url}/openai/v1`, apiKey });
  const ollama = new Ollama({ host: `${url}/ollama`, headers: { authorization: `Bearer ${apiKey}` } });
  await openai.embeddings.create({ model: "e", input: "a", encoding_format: "float" });
  expect((await ollama.embed({ model: "e:latest", input: "a" })).embeddings).toEqual([[0.5]]);
  const anthropic = new Anthropic({ baseURL: `${url}/anthropic`, apiKey });
  expect(
    await Promise.all([openai.models.list(), anthropic.models.list({ limit: 5 }), ollama.list()]),
  ).toMatchObject([{ data: [{ id: "m" }] }, { data: [{ id: "m" }] }, { models: [{ name: "m" }] }]);
  const row = { status: "completed", inputTokens: 7, outputTokens: 0, runId: null };
  expect(await rig.calls()).toMatchObject([
    { ...row, model: "openai/e" },
    { ...row, model: "ollama/e" },
  ]);
  expect(rig.seen.find(({ url }) => url === "/v1/models?limit=5").headers["x-api-key"]).toBe(providerKey);
  expect(rig.seen[1].headers.authorization).toBe(`Basic ${btoa("ana:ollama-password")}`);
});

it("passes bytes, statuses and the provider's headers both ways, and keeps each side's secrets", async () => {
  const body = `{ "seed": 9007199254740993, "új": 1.0,\n${JSON.stringify(chat).slice(1)}`;
  const reply = `{ "big": 9007199254740993,\n\n${framesOf(good, chat)[0].slice(1)}`;
  const told = { "x-request-id": "r1", "x-ratelimit-remaining-tokens": "7", "retry-after": "3" };
  const untold = { "set-cookie": "a=b", "x-echo": `Bearer ${providerKey}`, "x-crosscheck-verdict": "passed" };
  rig.script.push((_, __, response) =>
    response.writeHead(201, { ...told, ...untold, "content-encoding": "gzip" }).end(gzipSync(reply)),
  );
  await change("prices", { model: "openai/m", price: { inputPerMillion: "1", outputPerMillion: "2" } });
  const span = `${"a".repeat(32)}-${"b".repeat(16)}`;
  const passed = { traceparent: `00-${span}-01`, "openai-beta": "x", "x-own": "y" };
  const response = await post(body, {
    ...{ ...passed, authorization: "Bearer sk-other", "api-key": rig.apiKey, cookie: "c=d" },
    ...{
      "x-crosscheck-tags": "feature=birds",
      "openai-organization": "other",
      "x-forwarded-for": "10.0.0.1",
    },
  });
  expect([response.status, await response.text(), rig.seen[0].body]).toEqual([201, reply, body]);
  expect(Object.fromEntries(response.headers)).toMatchObject(told);
  expect(Object.keys(untold).filter((name) => response.headers.has(name))).toEqual([]);
  const { headers } = rig.seen[0];
  expect(headers).toMatchObject({
    ...passed,
    authorization: `Bearer ${providerKey}`,
    "x-team": sealedHeader,
  });
  expect(JSON.stringify(headers)).not.toMatch(/cck_|cookie|crosscheck|other|forwarded/);
  const runId = response.headers.get("x-crosscheck-run");
  expect(await rig.run(runId)).toMatchObject({ verdict: "passed" });
  const [call] = await rig.calls();
  expect(call).toMatchObject({ runId, responseId: "id-1", traceParent: span, tags: { feature: "birds" } });
  expect(String(call.costUsd)).toBe("0.00002");
});

it("passes on an error without the secrets that it quotes, tries nothing again, and stores none of its words", async () => {
  const error = { message: `List 3 birds: ${providerKey}, ${sealedHeader}, sk-pro****cdef` };
  const hidden = JSON.stringify({ error: { message: "List 3 birds: [key], [key], [key]" } });
  rig.script.push(
    (_, __, response) => sendJson(response, 500, { error }),
    (_, __, response) => response.writeHead(200, eventStream).end(`data: ${JSON.stringify({ error })}\n\n`),
  );
  const refused = await post(streamed);
  expect([refused.status, await refused.text()]).toEqual([500, hidden]);
  expect(await (await post(streamed)).text()).toBe(`data: ${hidden}\n\n`);
  const calls = await rig.calls();
  expect(calls).toMatchObject([
    { status: "failed", heldTokens: null },
    { status: "failed", runId: null },
  ]);
  expect(JSON.stringify(calls)).not.toContain("birds");
});

it("answers 502 for a redirect and for a dropped connection, and breaks a stream that broke", async () => {
  rig.script.push(
    (_, __, response) => response.writeHead(307, { location: `${rig.providerUrl}/v1/models` }).end(),
    (_, __, response) => response.destroy(),
    (_, __, response) =>
      response.writeHead(200, eventStream).write(framesOf(good)[1], () => response.destroy()),
  );
  expect([(await post()).status, (await post()).status]).toEqual([502, 502]);
  await expect((await post(streamed)).text()).rejects.toThrow("terminated");
  expect((await rig.calls()).map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
  expect(rig.seen).toHaveLength(3);
});

it.each([
  "POST /openai/v1/files",
  "GET /openai/v1/chat/completions",
  "POST /openai/v1/chat/completions/../../files",
  "POST /openai/v1/chat/completions/%2e%2e/x",
  "POST /openai/v1/chat%2Fcompletions",
  "POST /openai//v1/chat/completions",
  "GET /openai/v1/models/..%2ffiles",
  "POST /openai/v1/messages",
  "POST /ollama/api/pull",
  "DELETE /ollama/api/delete",
  "POST /nowhere/v1/chat/completions",
])("does not pass on %s", async (line) => {
  const [method, path] = line.split(" ");
  const headers = { "x-api-key": rig.apiKey };
  const [response] = await once(
    httpRequest(rig.url, { method, path: `/gateway${path}`, headers }).end(),
    "response",
  );
  expect([response.resume().statusCode, rig.seen]).toEqual([404, []]);
});

it.each([
  ["{", {}, 400, "JSON object"],
  [chat, { "x-crosscheck-mode": "strict" }, 400, "record, verify or enforce"],
  [chat, { "x-crosscheck-tags": "a" }, 400, "has no value"],
  [chat, { "x-crosscheck-project": "Default" }, 403, "limited to another project"],
  [chat, { authorization: "Bearer cck_unknown" }, 401, "unknown or revoked"],
  [chat, { authorization: "" }, 401, "Send a Crosscheck API key"],
])("refuses %j with %j in each API's own form", async (body, headers, status, words) => {
  const message = expect.stringContaining(words);
  for (const [path, form] of Object.entries({
    [route]: { error: { message, type: "invalid_request_error" } },
    "/anthropic/v1/messages": { type: "error", error: { message } },
    "/ollama/api/chat": { error: message },
  })) {
    const response = await post(body, headers, { path });
    expect([response.status, await response.json()]).toMatchObject([status, form]);
  }
  expect(rig.seen).toEqual([]);
});

it("takes a member's own key for any project, no viewer's and no session, and drops a revoked key at once", async () => {
  const { server, admin, project } = rig;
  const viewer = await server.addUser("viewer");
  const statusOf = async (headers) => (await post(chat, headers)).status;
  expect(await statusOf({ authorization: `Bearer ${admin.apiKey}`, "x-crosscheck-project": project })).toBe(
    200,
  );
  expect(await statusOf({ authorization: `Bearer ${viewer.apiKey}` })).toBe(403);
  await expect(createApiKey(server.services, viewer.actor, { name: "app", project })).rejects.toThrow(
    "viewer",
  );
  expect(await statusOf({ authorization: "", ...(await signIn(server, admin)) })).toBe(401);
  expect(await statusOf({})).toBe(200);
  await revokeApiKey(server.services, admin.actor, (await listApiKeys(server.services, admin.actor))[0].id);
  expect(await statusOf({})).toBe(401);
  expect(await rig.calls()).toHaveLength(2);
});

it("limits each key's rate", async () => {
  const { url, close } = await serveGateway(rig.server.services, { requestsPerMinute: 1 });
  onTestFinished(close);
  await post(chat, {}, { url });
  const refused = await post(chat, {}, { url });
  expect([refused.status, refused.headers.has("retry-after")]).toEqual([429, true]);
  expect((await post(chat, { authorization: `Bearer ${rig.admin.apiKey}` }, { url })).status).toBe(200);
});

it("asks for a stream's usage and keeps that chunk to itself, until a server refuses the question", async () => {
  rig.script.push(good);
  expect(await (await post(streamed)).text()).toBe(framesOf(good).join(""));
  expect(rig.seen[0].body).toBe(JSON.stringify({ ...streamed, stream_options: { include_usage: true } }));
  expect(await rig.calls()).toMatchObject([{ inputTokens: 10, outputTokens: 5 }]);

  const path = "/ollama/v1/chat/completions";
  rig.script.push((_, body, response) => sendJson(response, 400, { error: `No such role in ${body}` }));
  await post(streamed, {}, { path });
  rig.script.push((_, __, response) => sendJson(response, 422, { error: "stream_options: not permitted" }));
  for (const _ of [1, 2]) expect(await (await post(streamed, {}, { path })).text()).toContain("[DONE]");
  const plain = JSON.stringify(streamed);
  expect(rig.seen.slice(2).map(({ body }) => body)).toEqual([rig.seen[0].body, plain, plain]);
  expect((await rig.calls()).slice(2)).toMatchObject([
    { status: "failed", heldTokens: null },
    { status: "completed", inputTokens: null },
    { status: "completed" },
  ]);
});

it("says why a stream that named a run has none", async () => {
  rig.script.push({ city: "Oslo" });
  const response = await post(streamed);
  await response.text();
  await rig.calls();
  expect(await rig.run(response.headers.get("x-crosscheck-run"))).toMatchObject({
    status: 404,
    detail: expect.stringContaining("called tools"),
  });
});

it("gives an answer that was lost from memory a run that says so", async () => {
  const { services } = rig.server;
  const check = vi.spyOn(services.threads, "check");
  onTestFinished(() => check.mockRestore());
  let goOn = () => {};
  const held = new Promise<void>((resolve) => {
    goOn = resolve;
  });
  check.mockImplementationOnce((...job) => held.then(() => services.threads.check(...job)));
  const id = (await post(chat, { "x-crosscheck-tags": "a=b" })).headers.get("x-crosscheck-run");
  await post(chat, { "x-crosscheck-mode": "record" });
  await callWriter(services).settled();
  const { call, run } = services.database.prisma;
  const where = { projectId: rig.project };
  await accountForLostRuns(services);
  expect(await run.count({ where })).toBe(0);
  await eventually(async () => {
    await call.updateMany({ where, data: { aliveAt: new Date(0) } });
    await accountForLostRuns(services);
    return run.count({ where });
  });
  goOn();
  expect(await rig.run(id)).toMatchObject({ cause: "unverified", tags: { a: "b" }, calls: [{ id }] });
  expect(await run.count({ where })).toBe(1);
});

it("keeps no text when it only records", async () => {
  rig.script.push(bad);
  const response = await post(streamed, { "x-crosscheck-mode": "record" });
  await response.text();
  expect(response.headers.has("x-crosscheck-run")).toBe(false);
  const calls = await rig.calls();
  expect(calls).toMatchObject([{ status: "completed", outputTokens: 5, runId: null }]);
  expect(JSON.stringify(calls)).not.toMatch(/birds|Owl/);
});

it("commits the row first, passes each event as it comes, and cancels the call when the client hangs up", async () => {
  const [provider, hangUp] = [nextResponse(), new AbortController()];
  const asked = post(streamed, {}, { signal: hangUp.signal });
  const upstream = await provider;
  const where = { projectId: rig.project, status: "pending" };
  expect(await rig.server.services.database.prisma.call.count({ where })).toBe(1);
  upstream.writeHead(200, eventStream).write(framesOf(good)[1]);
  const { value } = await (await asked).body.getReader().read();
  expect(Buffer.from(value).toString()).toBe(framesOf(good)[1]);
  hangUp.abort();
  await once(upstream, "close");
  expect(await rig.calls()).toMatchObject([{ status: "cancelled", outputTokens: null, runId: null }]);
});

it("reads a stream no faster than the client does", async () => {
  const provider = nextResponse();
  const request = httpRequest(rig.url + route, { method: "POST", headers: { "x-api-key": rig.apiKey } });
  request.on("error", () => {}).end(JSON.stringify(streamed));
  const upstream = (await provider).writeHead(200, eventStream);
  request.on("response", (response) => response.pause());
  const megabyte = `: ${"x".repeat(2 ** 20)}\n\n`;
  let sent = 0;
  const pump = () => sent++ < 100 && upstream.write(megabyte, pump);
  pump();
  // Whole calls beside it give the stream as many turns of the event loop as it can use.
  for (let before = -1; sent !== before; ) {
    before = sent;
    for (let call = 0; call < 3; call++) await (await post()).text();
  }
  expect(sent).toBeLessThan(50);
  request.destroy();
  expect((await rig.calls())[0].status).toBe("cancelled");
});

it("holds calls to the budget together, and lets one wait for another's end", async () => {
  await change(`projects/${rig.project}/budget`, { budget: { tokens: 400 } });
  const provider = nextResponse();
  const first = post();
  const upstream = await provider;
  const { pool } = rig.server.services.database;
  const asks = vi.spyOn(pool, "connect");
  onTestFinished(() => asks.mockRestore());
  const second = post();
  await eventually(() => asks.mock.calls.length > 4);
  expect(rig.seen).toHaveLength(1);
  upstream.end(framesOf(good, chat)[0]);
  expect([(await first).status, (await second).status]).toEqual([200, 200]);
});

describe("enforce", () => {
  async function enforced(...script) {
    rig.script.push(...script);
    const response = await post(chat, { ...enforcing, "idempotency-key": "k" });
    const { choices, usage } = await response.json();
    return [choices[0].message.content, response.headers.get("x-crosscheck-verdict"), usage.total_tokens];
  }

  it("repairs only what failed, once, and returns the better draft", async () => {
    expect(await enforced(good)).toEqual([good, "passed", 15]);
    expect(await enforced(bad, good)).toEqual([good, "passed", 30]);
    expect(await enforced(bad, "1. Owl")).toEqual([bad, "failed", 30]);
    expect(rig.seen.map(({ headers }) => headers["idempotency-key"] ?? "-").join("")).toBe("kk-k-");
  });

  it("returns the first answer when the repair fails, calls a tool or does not fit the budget", async () => {
    expect(await enforced(bad, (_, __, response) => sendJson(response, 500, {}))).toEqual([
      bad,
      "failed",
      15,
    ]);
    expect(await enforced(bad, { city: "Oslo" })).toEqual([bad, "failed", 30]);
    await change(`projects/${rig.project}/budget`, { budget: { tokens: 400 } });
    expect(await enforced(bad)).toEqual([bad, "failed", 15]);
    expect((await rig.calls()).map(({ status }) => status[0]).join("")).toBe("cfccc");
  });

  it("returns the first answer when verifying breaks", async () => {
    const check = vi.spyOn(rig.server.services.threads, "check").mockRejectedValue(new Error("broken"));
    onTestFinished(() => check.mockRestore());
    expect(await enforced(bad)).toEqual([bad, "inconclusive", 15]);
    expect(rig.server.errors.splice(0)).toHaveLength(1);
  });
});

it.each([
  [60_000, "completed"],
  [0, "interrupted"],
])(
  "when it closes with %i ms of patience, refuses new calls and leaves a stream %s",
  async (patience, status) => {
    const { url, gateway, close } = await serveGateway(rig.server.services);
    onTestFinished(close);
    const provider = nextResponse();
    const asked = post(streamed, {}, { url });
    const upstream = (await provider).writeHead(200, eventStream);
    upstream.flushHeaders();
    const text = (await asked).text().catch(() => null);
    const closed = gateway.close(patience);
    expect((await post(chat, {}, { url })).status).toBe(503);
    if (patience > 0) upstream.end(framesOf(good).join(""));
    await closed;
    expect(await text).toBe(patience > 0 ? framesOf(good).join("") : null);
    expect(await rig.calls()).toMatchObject([{ status }]);
  },
);
