import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { sendJson, startLocalServer } from "@crosscheck/providers/testing/local-server";
import { startScriptedAnthropic } from "@crosscheck/providers/testing/scripted-anthropic";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { startScriptedOpenAi } from "@crosscheck/providers/testing/scripted-openai";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { openServices } from "../platform/services";
import { listAuditLog } from "../team/audit-log";
import { finishRun } from "../testing/finish-run";
import { eventually, signIn, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { listModels } from "./list-models";
import { listEndpoints } from "./manage-endpoints";
import { loadPriceBook, setPrice } from "./prices";

const never = new AbortController().signal;
const apiKey = "sk-test-4f9a8b7c6d5e0123";
const task = "List 5 fruits.";
const writer = { reply: () => ({ text: listOf(5), inputTokens: 30, outputTokens: 60 }) };
let [ollama, openai, anthropic, server, worker, admin, session] = [];

beforeAll(async () => {
  ollama = await startScriptedOllama({ models: { writer } });
  const echo = { reply: () => ({ status: 400, error: `Bad request from ${apiKey}` }) };
  openai = await startScriptedOpenAi({ apiKey, models: { writer, echo } });
  anthropic = await startScriptedAnthropic({
    apiKey,
    models: { judge: { reply: () => ({ text: gradesOf(9) }) } },
  });
  server = await testServer(ollama.url, { ANTHROPIC_BASE_URL: anthropic.url, ANTHROPIC_API_KEY: apiKey });
  admin = await server.addUser("admin");
  session = await signIn(server, admin);
  worker = new Worker(server.services, 4);
  await worker.start();
});
afterAll(async () => {
  await worker.stop();
  await server.services.close();
  await Promise.all([ollama, openai, anthropic].map((one) => one.close()));
  expect(server.errors).toEqual([]);
});

async function send(method, path, body) {
  const response = await server.send(null, method, `/api/internal/${path}`, body, session);
  return { status: response.status, ...(response.status === 204 ? {} : await response.json()) };
}

async function add(name, rest = {}) {
  const form = { name, kind: "openai", url: openai.url, ...rest };
  expect(await send("POST", "endpoints", { apiKey, ...form })).toEqual({ status: 204 });
  onTestFinished(() => send("DELETE", `endpoints/${name}`));
  return form;
}

/** Another process's services on the same database. */
async function elsewhere(changes = {}) {
  const { database, environment, onError } = server.services;
  const services = await openServices(
    { ...database, close: async () => {} },
    { environment: { ...environment, ...changes }, onError },
  );
  onTestFinished(services.close);
  return services;
}

it("runs on a saved endpoint and one from the environment, and holds their key in no table or page", async () => {
  await add("work");
  const { services } = server;
  const passed = await finishRun(services, admin.actor, {
    task,
    producer: "work/writer",
    judge: "anthropic/judge",
  });
  expect(passed).toMatchObject({
    verdict: "passed",
    calls: [{ model: "work/writer", inputTokens: 30 }, { model: "anthropic/judge" }],
  });
  const echoed = await finishRun(services, admin.actor, { task, producer: "work/echo" });
  expect(echoed.reason).toContain("Bad request from [key]");

  const { pool } = services.database;
  const seen = [await listEndpoints(services, admin.actor), await listModels(services)];
  for (const { name } of (
    await pool.query("SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'")
  ).rows)
    seen.push((await pool.query(`SELECT * FROM "${name}"`)).rows);
  expect(JSON.stringify(seen)).toContain("sealedKey");
  expect(JSON.stringify(seen)).not.toContain(apiKey.slice(8));
});

it("keeps the key through an edit, and sends it to no other address", async () => {
  const form = await add("kept");
  const other = await startScriptedOpenAi({ models: { writer } });
  onTestFinished(other.close);
  expect(await send("PUT", "endpoints/kept", { ...form, url: `${form.url}/`, concurrency: 3 })).toEqual({
    status: 204,
  });
  expect(await send("POST", "endpoints/kept/test")).toMatchObject({
    problem: null,
    examples: ["kept/echo", "kept/writer"],
  });

  const refused = { status: 422, detail: expect.stringContaining("Enter the key again") };
  expect(await send("PUT", "endpoints/kept", { ...form, url: other.url })).toMatchObject(refused);
  expect(await send("POST", "endpoints/kept/test", { ...form, url: other.url })).toMatchObject(refused);
  expect(await send("PUT", "endpoints/kept", { ...form, kind: "ollama" })).toMatchObject(refused);
  expect(other.headers).toEqual([]);

  await send("PUT", "endpoints/kept", { ...form, url: other.url, apiKey: null });
  await finishRun(server.services, admin.actor, { task, producer: "kept/writer" });
  expect(other.requests).toHaveLength(1);
  expect(other.headers.filter((headers) => headers.authorization)).toEqual([]);
  expect((await listAuditLog(server.services, admin.actor)).items[0].detail).toBe(
    `kept: ${other.url}, key removed, no limit`,
  );
});

it.each(["openai", "anthropic", "ollama"])(
  "seals extra headers for %s, and sends them to one address",
  async (kind) => {
    const value = "wrkspc_01hush4f9a8b";
    const start = {
      openai: startScriptedOpenAi,
      anthropic: startScriptedAnthropic,
      ollama: startScriptedOllama,
    }[kind];
    const host = await start({ models: { echo: { reply: () => ({ status: 400, error: `No ${value}` }) } } });
    const seen = [];
    const note = ({ request }) =>
      host.url.includes(request.headers.host) && seen.push(request.headers["x-space"]);
    subscribe("http.server.request.start", note);
    onTestFinished(() => unsubscribe("http.server.request.start", note) && host.close());
    const { headers: _, ...form } = await add("spaced", {
      kind,
      url: host.url,
      apiKey: null,
      headers: `X-Space: ${value}\r\n`,
    });
    expect(await send("PUT", "endpoints/spaced", { ...form, concurrency: 2 })).toEqual({ status: 204 });
    const { services } = server;
    const run = await finishRun(services, admin.actor, { task, producer: "spaced/echo" });
    expect(run.reason).toContain("No [key]");
    expect(new Set(seen)).toEqual(new Set([value]));
    const { prisma } = services.database;
    const shown = [await listEndpoints(services, admin.actor), await listAuditLog(services, admin.actor)];
    expect(JSON.stringify([shown, await prisma.endpoint.findMany()])).not.toContain("hush");

    const moved = { ...form, url: `${host.url}/other` };
    const refused = { status: 422, detail: expect.stringContaining("Enter the headers again") };
    expect(await send("PUT", "endpoints/spaced", moved)).toMatchObject(refused);
    expect(await send("POST", "endpoints/spaced/test", moved)).toMatchObject(refused);
    await prisma.endpoint.update({ where: { name: "spaced" }, data: { url: moved.url } });
    expect((await send("POST", "endpoints/spaced/test")).problem).toMatch(
      /headers of spaced cannot be decrypted/,
    );
    expect(await send("PUT", "endpoints/spaced", moved)).toMatchObject(refused);
    expect(await send("PUT", "endpoints/spaced", { ...moved, headers: null })).toEqual({ status: 204 });
    seen.length = 0;
    await send("POST", "endpoints/spaced/test");
    expect(new Set(seen)).toEqual(new Set([undefined]));
  },
);

it.each(["openai", "ollama"])("says that a server of %s does not speak https", async (kind) => {
  const form = { name: "draft", kind, url: openai.url.replace("http:", "https:") };
  expect((await send("POST", "endpoint-test", form)).problem).toMatch(/does not speak https/);
});

it("does not take any JSON for an Ollama", async () => {
  const other = await startLocalServer((_request, _body, response) => sendJson(response, 200, { ok: true }));
  onTestFinished(other.close);
  const form = { name: "draft", kind: "ollama", url: other.url };
  expect((await send("POST", "endpoint-test", form)).problem).toMatch(/points at Ollama/);
});

it("leaves no price to a removed endpoint's namesake, and says that it is gone", async () => {
  const { services } = server;
  await add("gone");
  const price = { inputPerMillion: "1", outputPerMillion: "2" };
  const later = Date.now() + 86_400_000;
  for (const [model, from] of [
    ["gone/writer"],
    ["gone/writer", new Date(later).toISOString()],
    ["gone-not/writer"],
  ])
    await setPrice(services, admin.actor, { model, price, from });
  await send("DELETE", "endpoints/gone");
  await expect(services.providers.open("gone/writer", never)).rejects.toThrow("needs an endpoint named gone");
  await add("gone");
  const priceOf = await loadPriceBook(services);
  expect(await priceOf({ id: "gone/writer" })).toBeNull();
  expect(await priceOf({ id: "gone-not/writer" })).toMatchObject(price);
  const clock = vi.spyOn(Date, "now").mockReturnValue(later + 1);
  const scheduled = await priceOf({ id: "gone/writer" });
  clock.mockRestore();
  expect(scheduled).toBeNull();
});

it("tests a form before it is saved", async () => {
  const form = { name: "draft", kind: "anthropic", url: `${anthropic.url}/v1/messages` };
  expect(await send("POST", "endpoint-test", { ...form, apiKey: ` ${apiKey}\n` })).toMatchObject({
    problem: null,
    models: 1,
  });
  expect((await send("POST", "endpoint-test", { ...form, apiKey: "sk-wrong-0000" })).problem).toMatch(
    /denied access.*\[key\]/,
  );
  expect((await send("POST", "endpoints/draft/test")).status).toBe(404);
});

it.each([
  [{ name: "My Server" }, 422, /lower-case/],
  [{ name: "ollama" }, 409, /exists already/],
  [{ name: "anthropic" }, 409, /exists already/],
  [{ url: "localhost:8080" }, 422, /must be a URL/],
  [{ url: "http://me:hush@127.0.0.1/v1" }, 422, /may not hold/],
  [{ url: "http://127.0.0.1/v1?key=hush" }, 422, /may not hold/],
  [{ apiKey: "hush\nhush" }, 422, /no space or line break/],
  [{ headers: "a: b\nhush" }, 422, /Line 2 is not/],
  [{ headers: "Host: hush" }, 422, /may not set host/],
  [{ headers: "a: hush\nA: hush" }, 422, /only once/],
  [{ concurrency: 0 }, 422, /from 1 to 1,000/],
])("refuses %j", async (wrong, status, detail) => {
  const answer = await send("POST", "endpoints", { name: "new", kind: "openai", url: openai.url, ...wrong });
  expect(answer).toMatchObject({ status, detail: expect.stringMatching(detail) });
  expect(answer.detail).not.toContain("hush");
});

it("lists a second Ollama's models beside the first's, whatever else is down, until it is removed", async () => {
  await add("gpu", { kind: "ollama", url: ollama.url.replace("http://", ""), apiKey: null });
  await add("wrong", { apiKey: "sk-wrong-0000" });
  const { models, problem } = await listModels(server.services);
  expect(models.map(({ id }) => id)).toEqual(["ollama/writer", "anthropic/judge", "gpu/writer"]);
  expect(problem).toMatch(/^wrong denied access/);
  const both = { task, producer: "ollama/writer", judge: "gpu/writer" };
  await expect(finishRun(server.services, admin.actor, both)).rejects.toThrow(/same weights/);

  await send("DELETE", "endpoints/gpu");
  await expect(server.services.providers.open("gpu/writer", never)).rejects.toMatchObject({
    kind: "unknown-model",
  });
});

it("changes only the options of an endpoint from the environment", async () => {
  await send("PUT", "endpoints/anthropic", { url: openai.url, concurrency: 9 });
  expect(await listEndpoints(server.services, admin.actor)).toContainEqual(
    expect.objectContaining({ name: "anthropic", url: anthropic.url, key: "set", concurrency: 9 }),
  );
  expect((await send("DELETE", "endpoints/anthropic")).status).toBe(409);
});

it("says what to do in a process with another secret", async () => {
  await add("sealed");
  const { providers } = await elsewhere({ secret: "t".repeat(32) });
  await expect(providers.open("sealed/writer", never)).rejects.toThrow(/same CROSSCHECK_SECRET/);
});

it("admits calls in order up to the limit, passing over one that was cancelled", async () => {
  const form = await add("narrow", { concurrency: 2 });
  const { admit } = await server.services.providers.open("narrow/writer", never);
  const admitted = [];
  const enter = (name, signal = never) => admit(signal).then((release) => admitted.push(name) && release);
  const cancel = new AbortController();
  const [a, b, c, d, e] = [enter("a"), enter("b"), enter("c", cancel.signal), enter("d"), enter("e")];
  await b;
  cancel.abort("enough");
  await expect(c).rejects.toBe("enough");
  expect(admitted).toEqual(["a", "b"]);

  (await a)();
  (await a)();
  await d;
  await listEndpoints(server.services, admin.actor);
  expect(admitted).toEqual(["a", "b", "d"]);
  await send("PUT", "endpoints/narrow", { ...form, concurrency: 3 });
  for (const release of await Promise.all([b, d, e])) release();
});

it("books no call while it waits for a place", async () => {
  await add("single", { concurrency: 1 });
  const { services } = server;
  const release = await (await services.providers.open("single/writer", never)).admit(never);
  const waiting = finishRun(services, admin.actor, { task, producer: "single/writer" });
  await finishRun(services, admin.actor, { task, producer: "ollama/writer" });
  expect(await services.database.prisma.call.count({ where: { model: "single/writer" } })).toBe(0);
  release();
  expect((await waiting).calls).toMatchObject([{ status: "completed" }]);
});

describe.runIf(process.env.TEST_DATABASE_URL)("with several processes", () => {
  it("shares changes and the limit, and frees the places of one that ends", async () => {
    const other = await elsewhere();
    await add("shared", { concurrency: 2 });
    const open = ({ providers }) =>
      eventually(() => providers.open("shared/writer", never).catch(() => null));
    const [here, there] = [await open(server.services), await open(other)];

    const flying = [];
    const calls = Array.from({ length: 16 }, async (_, index) =>
      flying.push(await (index % 2 ? here : there).admit(never)),
    );
    // Each place is kept until both are taken, and for one more trip to the database, in which a third would show.
    for (let left = calls.length; left > 0; left--) {
      await eventually(() => flying.length >= Math.min(2, left));
      await listEndpoints(server.services, admin.actor);
      expect(flying).toHaveLength(Math.min(2, left));
      flying.shift()();
    }
    await Promise.all(calls);

    await Promise.all([there.admit(never), there.admit(never)]);
    const waiting = here.admit(never);
    await other.endpoints.close();
    (await waiting)();
  });
});
