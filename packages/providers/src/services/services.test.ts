import { once } from "node:events";
import { tmpdir } from "node:os";
import { presentRun } from "@crosscheck/core/run/present-run";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { gradesOf, listOf, scriptedModel } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { expect, onTestFinished, test } from "vitest";
import { sendJson, startLocalServer } from "../testing/local-server";
import { openTarget } from "./open-target";

const env = { PATH: process.env.PATH, APP_TOKEN: "sealed-9f8e7d6c5b4a" };
const body = { q: "{{task}}" };
const node = (script, ...given) => [process.execPath, "-e", script, ...given];

async function serve(...replies) {
  const requests = [];
  const server = await startLocalServer(({ url, headers }, bytes, response) => {
    const reply =
      replies[Math.min(requests.push({ url, headers, body: JSON.parse(bytes) }), replies.length) - 1];
    return typeof reply === "function" ? reply(response) : sendJson(response, 200, reply);
  });
  onTestFinished(server.close);
  return { url: server.url, requests };
}

async function run(target, input = {}, { judge, signal, ...choices } = {}) {
  const service = openTarget("target/app", target, tmpdir(), env);
  const spec = makeRunSpec(
    { task: "List 3 fruits.", ...input },
    { producer: "target/app", judge: judge?.info.id ?? null, settings: settingsSchema.parse({}), ...choices },
    builtInVerifiers,
  );
  const { state, events } = await runCase(spec, {
    verifiers: builtInVerifiers,
    openModel: async (id) => (id === "target/app" ? service : judge),
    clock: { now: Date.now, sleep: async () => {} },
    signal,
  });
  expect(JSON.stringify([spec, events])).not.toContain(env.APP_TOKEN);
  return presentRun({ id: "", caseId: null }, spec, state);
}

test("fills a request with typed values, and hands usage, context and transcript on", async () => {
  const steps = [
    { role: "assistant", tool_calls: [{ id: "1", function: { name: "search", arguments: "{}" } }] },
    { role: "tool", tool_call_id: "1", content: `Found with ${env.APP_TOKEN}` },
  ];
  const usage = { prompt_tokens: 5, completion_tokens: 9 };
  const { url, requests } = await serve({
    a: [{ text: listOf(3) }],
    usage,
    docs: [{ text: "Orchard notes" }],
    steps,
  });
  const judge = scriptedModel("a/judge", [gradesOf(9)]);
  const http = {
    url: `${url}/u/{{user}}`,
    headers: { Authorization: "Bearer {{env.APP_TOKEN}}" },
    body: { ...body, n: "{{n}}", note: "for {{user}}" },
    ...{ output: "a.0.text", usage: "usage", context: "docs", transcript: "steps" },
  };
  const variables = { n: 3, user: '@x/"{{n}}"' };
  const checks = [{ verifier: "tools", options: { required: ["search"] } }];
  expect(await run({ http }, { variables, checks }, { judge })).toMatchObject({
    verdict: "passed",
    calls: [{ model: "target/app", source: "client", inputTokens: 5, outputTokens: 9 }, { role: "judge" }],
  });
  expect(requests).toMatchObject([
    {
      url: `/u/${encodeURIComponent(variables.user)}`,
      headers: { authorization: `Bearer ${env.APP_TOKEN}` },
      body: { q: "List 3 fruits.", n: 3, note: `for ${variables.user}` },
    },
  ]);
  expect(JSON.stringify(judge.requests)).toMatch(/Orchard notes.*search|search.*Orchard notes/);
});

test.each([
  ["with the task", body, {}, 2],
  ["as is", body, { asIs: true }, 1],
  ["where no feedback could reach it", { q: "{{n}}" }, {}, 1],
])("a wrong answer is repaired or left: %s", async (_, body, choices, sent) => {
  const { url, requests } = await serve({ a: listOf(2) }, { a: listOf(3) });
  const { verdict, calls } = await run(
    { http: { url, body, output: "a" } },
    { variables: { n: 1 } },
    choices,
  );
  expect([verdict, requests.length, calls[0].outputTokens]).toEqual([
    sent === 2 ? "passed" : "failed",
    sent,
    null,
  ]);
  if (sent === 2) expect(requests[1].body.q).toMatch(/^List 3 fruits\..*Bananas.*is wrong/s);
});

const status = (code, headers) => (response) => response.writeHead(code, headers).end(`No ${env.APP_TOKEN}`);

test.each([
  [status(500), {}, /answered 500: No \[key\]/, 3],
  [status(429, { "retry-after": "0" }), { retries: 0 }, /answered 429/, 1],
  [status(500), { retries: 4 }, /answered 500/, 5],
  [status(401), {}, /answered 401/, 1],
  [status(302, { location: "/other" }), {}, /redirect/, 1],
  [{ other: 1 }, {}, /nothing at "a"/, 1],
  [(response) => response.end("<html>"), {}, /not JSON/, 1],
  [(response) => response.end(Buffer.alloc(11 << 20)), {}, /limit of 10 MB/, 1],
  [() => {}, { timeoutSeconds: 0.05 }, /timed out/, 1],
])(
  "a service that fails is inconclusive, with a row for each request: %#",
  async (reply, options, reason, rows) => {
    const { url } = await serve(reply);
    const headers = { "x-app": "{{env.APP_TOKEN}}" };
    const ended = await run({ http: { url, headers, body, output: "a", ...options } });
    expect(ended).toMatchObject({ verdict: "inconclusive", reason: expect.stringMatching(reason) });
    expect(ended.calls).toHaveLength(rows);
  },
);

test("a conversation needs a place in the request, and reaches a command as JSON", async () => {
  const messages = ["Hi", "Hello", "Again"].map((content, at) => ({
    role: at % 2 ? "assistant" : "user",
    content,
  }));
  const { url, requests } = await serve({ a: "Fine" });
  const input = { task: null, messages };
  expect((await run({ http: { url, body } }, input)).reason).toMatch(/no \{\{messages\}\}/);
  await run({ http: { url, body: { m: "{{messages}}" }, output: "a" } }, input);
  expect(requests.map((request) => request.body)).toEqual([{ m: messages }]);
  expect(JSON.parse((await run({ command: "cat" }, input, { asIs: true })).output)).toEqual(messages);
});

test.each([
  [{ http: { url: "http://127.0.0.1{{port}}/", body } }, /never in its host/],
  [{ http: { url: "http://127.0.0.1/", body: { a: "{{expected}}" } } }, /never sent/],
  [{ http: { url: "http://127.0.0.1/", body, headers: { a: "{{env.UNSET}}" } } }, /UNSET is not set/],
  [{ command: "echo {{name}}" }, /as a list/],
])("refuses the target %j", (target, error) => {
  expect(() => openTarget("target/app", target, ".", env)).toThrow(error);
});

test("a command gets variables as arguments, and one that fails is inconclusive", async () => {
  const variables = { name: "a b; $(echo c)" };
  const echo = { command: node("console.log(process.argv[1])", "{{name}}") };
  expect((await run(echo, { variables }, { asIs: true })).output).toBe(variables.name);
  expect(await run({ command: "echo no $APP_TOKEN >&2; exit 3" })).toMatchObject({
    cause: "service-failed",
    reason: "target/app exited with code 3: no [key].",
  });
});

test("cancelling ends what a command started", async () => {
  const cancel = new AbortController();
  let closed: Promise<unknown> | undefined;
  const server = await startLocalServer((_, __, response) => {
    closed = once(response, "close");
    cancel.abort();
  });
  onTestFinished(server.close);
  const command = `"${process.execPath}" -e "require('http').get('${server.url}')" & wait`;
  expect((await run({ command }, {}, { signal: cancel.signal })).status).toBe("cancelled");
  await closed;
});
