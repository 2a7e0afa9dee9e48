import { type CountingProxy, startCountingProxy } from "@crosscheck/providers/testing/counting-proxy";
import { liveOllama } from "@crosscheck/providers/testing/live-ollama";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { getBatch } from "../batches/get-batch";
import { reconcile } from "../ledger/reconcile";
import { finishRun, whenFinished } from "../testing/finish-run";
import { eventually, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { Worker } from "./worker";

const { url, producer } = liveOllama();
/** No reply of 8 tokens has 200 words, so every draft fails whatever the model says. */
const taskOf = (things) => `List 40 ${things}. Use at least 200 words.`;
const settings = { maxOutputTokens: 8, rounds: 1 };

let proxy: CountingProxy;
let server: TestServer;
let admin: TestUser;
let worker: Worker;

beforeAll(async () => {
  proxy = await startCountingProxy(url);
  server = await testServer(proxy.url);
  admin = await server.addUser("admin");
  worker = new Worker(server.services, 1);
  await worker.start();
});
afterEach(async () => {
  Object.assign(proxy, { calls: [], sent: [], withholds: () => false });
  expect(server.errors).toEqual([]);
  expect(Object.values((await reconcile(server.services.database.prisma)).wrongRows).filter(Boolean)).toEqual(
    [],
  );
});
afterAll(async () => {
  await worker.stop();
  await server.services.close();
  await proxy.close();
});

async function post(path, body) {
  const response = await server.send(admin, "POST", `/api/v1/${path}`, body);
  const text = await response.text();
  expect(response.ok, text).toBe(true);
  return JSON.parse(text);
}

it("sends a reviewer's note to a trained model, and books the new attempt with the old", async () => {
  const first = await finishRun(server.services, admin.actor, {
    task: taskOf("fruits"),
    producer,
    ...settings,
  });
  const before = proxy.calls.length;
  const note = `Name only fruits that grow in Norway, such as ${"cloudberries, ".repeat(50)}and no others.`;
  await post(`runs/${first.id}/reviews`, { outcome: "bad", note, sendBack: true });
  const second = await whenFinished(server.services, first.id);

  expect([first, second]).toMatchObject([
    { verdict: "failed", attempt: 1 },
    { verdict: "failed", attempt: 2 },
  ]);
  expect(proxy.sent.findIndex((body) => body.includes(note))).toBe(before);
  // By Ollama's own count the model read it: each of its words is a token or more.
  expect(proxy.calls[before].inputTokens - proxy.calls[before - 1].inputTokens).toBeGreaterThan(50);
  expect(second.calls).toMatchObject(proxy.calls);
});

it("cancels a batch once Ollama has begun a reply, and resumes it without buying a finished draft again", async () => {
  const begun = new Promise((resolve) => {
    proxy.withholds = () => proxy.calls.length === 2 && !resolve(null);
  });
  const cases = ["birds", "rivers", "trees"].map((things) => ({ task: taskOf(things) }));
  const { id } = await post("batches", { cases, producer, ...settings, asIs: true });
  const batchWhen = (holds) =>
    eventually(() => getBatch(server.services, id).then((batch) => holds(batch) && batch));
  await begun;
  await batchWhen(({ counts }) => counts.failed === 1);
  expect(await post(`batches/${id}/cancel`)).toMatchObject({
    status: "cancelled",
    counts: { failed: 1, cancelled: 2, pending: 0 },
  });

  await post(`batches/${id}/resume`);
  const ended = await batchWhen(({ counts }) => counts.pending === 0);
  const sum = (column) => proxy.calls.reduce((total, call) => total + call[column], 0);
  expect(ended).toMatchObject({
    status: "finished",
    counts: { failed: 3, cancelled: 0 },
    usage: { calls: 4, unknownCalls: 1, inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens") },
  });
  const asked = proxy.sent.map((body) => /List 40 \w+/.exec(body)[0]);
  expect(asked.slice(0, 2).map((task) => asked.filter((other) => other === task).length)).toEqual([1, 2]);
});
