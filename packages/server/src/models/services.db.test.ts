import { listOf } from "@crosscheck/core/testing/scripted-model";
import { sendJson, startLocalServer } from "@crosscheck/providers/testing/local-server";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, beforeAll, expect, test } from "vitest";
import { eventually, signIn, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { listModels } from "./list-models";
import { listServices } from "./manage-services";

const secret = "sealed-4f9a8b7c6d5e";
const task = "List 5 fruits.";
const requests = [];
let [ollama, app, server, worker, admin, session, service] = [];

async function send(method, path, body) {
  const response = await server.send(null, method, `/api/${path}`, body, session);
  return { code: response.status, ...(response.status === 204 ? {} : await response.json()) };
}

const ended = (path) =>
  eventually(async () => {
    const found = await send("GET", path);
    return found.status === "finished" && found;
  });

beforeAll(async () => {
  ollama = await startScriptedOllama({ models: { writer: { reply: () => ({ text: listOf(5) }) } } });
  app = await startLocalServer(({ headers }, bytes, response) => {
    requests.push(JSON.parse(bytes));
    if (headers["x-app"] !== secret) return sendJson(response, 401, { wrong: headers["x-app"] });
    sendJson(response, 200, {
      answer: listOf(5),
      usage: { input_tokens: 3, output_tokens: 4 },
      docs: ["Notes"],
    });
  });
  const paths = { output: "answer", usage: "usage", context: "docs" };
  service = { name: "app", url: app.url, headers: `X-App: ${secret}`, body: { q: "{{task}}" }, ...paths };
  server = await testServer(ollama.url);
  admin = await server.addUser("admin");
  session = await signIn(server, admin);
  worker = new Worker(server.services, 4);
  await worker.start();
  expect(await send("POST", "internal/services", service)).toEqual({ code: 204 });
});
afterAll(async () => {
  await worker.stop();
  await server.services.close();
  await Promise.all([ollama.close(), app.close()]);
  expect(server.errors).toEqual([]);
});

test("a service is a producer whose usage is the client's, and never a judge", async () => {
  const run = await ended(`v1/runs/${(await send("POST", "v1/runs", { task, producer: "target/app" })).id}`);
  expect(run).toMatchObject({
    verdict: "passed",
    retrieved: [{ content: "Notes" }],
    calls: [{ model: "target/app", source: "client", outputTokens: 4 }],
  });
  expect((await listModels(server.services)).services.map(({ id }) => id)).toEqual(["target/app"]);
  for (const [request, error] of [
    [{ producer: "ollama/writer", judge: "target/app" }, /cannot be a judge/],
    [{ producer: "target/app", temperature: 0 }, /does not take temperature/],
    [{ producer: "target/app", system: "Be brief." }, /no place for the case's \\"system/],
    [{ producer: "target/app", tools: [{ name: "weather" }] }, /no place for the case's \\"tools/],
    [{ producer: "target/other" }, /no target\/other/],
    [{ producer: "target/app", targets: { app: { command: "true" } } }, /targets/],
  ])
    expect(JSON.stringify(await send("POST", "v1/runs", { task, ...request }))).toMatch(error);
});

test("its headers are sealed, stay with their address, and are not quoted by a test", async () => {
  const { headers: _, ...kept } = service;
  const stored = [
    await server.services.database.prisma.service.findMany(),
    await listServices(server.services, admin.actor),
  ];
  expect(JSON.stringify(stored)).not.toContain(secret);
  expect(await send("POST", "internal/service-test", { ...kept, saved: "app" })).toMatchObject({
    problem: null,
  });
  expect((await send("PUT", "internal/services/app", { ...kept, url: `${app.url}/other` })).code).toBe(422);
  const { problem } = await send("POST", "internal/service-test", {
    ...service,
    headers: "X-App: another-7c6d5e4f",
  });
  expect(problem).toMatch(/answered 401.*\[key\]/);
  const booked = await server.services.database.prisma.call.findMany({
    where: { purpose: "trial" },
    orderBy: { id: "asc" },
  });
  expect(booked).toMatchObject([
    { model: "target/app", status: "completed", outputTokens: 4 },
    { status: "failed" },
  ]);
});

test("a stored suite has models with settings as columns, and never an address or a command", async () => {
  const suite = { name: "Fruit", cases: [{ task }] };
  for (const target of [{ http: { url: app.url, body: "{{task}}" } }, { command: "true" }])
    expect(JSON.stringify(await send("POST", "v1/suites", { ...suite, targets: { app: target } }))).toMatch(
      /targets\.app\.(http|command)/,
    );
  const targets = {
    cold: { model: "ollama/writer", temperature: 0 },
    hot: { model: "ollama/writer", temperature: 1 },
  };
  await send("POST", "v1/suites", { ...suite, targets });
  expect((await send("POST", "v1/batches", { suite: "Fruit", judge: "ollama/writer" })).code).toBe(422);
  await ended(`v1/batches/${(await send("POST", "v1/batches", { suite: "Fruit", seed: 5, repeats: 2 })).id}`);
  const sent = ollama.requests.map(({ options }) => `${options.temperature} ${options.seed}`);
  expect(sent.sort()).toEqual(["0 5", "0 6", "1 5", "1 6"]);
});

test("a request names the task as its column did, and never the reference", async () => {
  await send("POST", "internal/services", {
    ...service,
    name: "qa",
    body: { q: "{{question}}", l: "{{label}}" },
  });
  const request = { task, producer: "target/qa", variables: { label: "x" } };
  await ended(`v1/runs/${(await send("POST", "v1/runs", request)).id}`);
  expect(requests.at(-1)).toEqual({ q: task, l: "x" });
  expect(JSON.stringify(await send("POST", "v1/runs", { ...request, expected: "x" }))).toMatch(
    /is the expected answer/,
  );
});

test("the models of a stored endpoint named target still produce and judge", async () => {
  const saves = "List 5 fruits and save them to fruits.md.";
  await server.services.database.prisma.endpoint.create({
    data: { name: "target", kind: "ollama", url: ollama.url },
  });
  await server.services.endpoints.changed();
  const { id } = await send("POST", "v1/runs", { task: saves, producer: "target/writer", temperature: 0 });
  expect(await ended(`v1/runs/${id}`)).toMatchObject({
    verdict: "passed",
    files: [{ path: "fruits.md" }],
    calls: [{ model: "target/writer", source: "provider" }],
  });
  const judged = await send("POST", "v1/runs", { task, producer: "target/app", judge: "target/writer" });
  expect((await ended(`v1/runs/${judged.id}`)).calls.at(-1)).toMatchObject({
    role: "judge",
    model: "target/writer",
  });
});
