import { once } from "node:events";
import { appendFile, copyFile, mkdir, symlink, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { getAudit } from "@crosscheck/server/judges/get-audit";
import { auditJudges } from "@crosscheck/server/judges/testing/audit-judges";
import { testServer } from "@crosscheck/server/testing/test-server";
import { serve } from "@hono/node-server";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";

let [ollama, server, front, url, member] = [];
/** Stands between the command and the server, so that a test can change a request or lose its answer. */
let meddle = null;
let sent = [];
const key = `ghp_${"a1B2c3".repeat(6)}`;

beforeAll(async () => {
  const reply = ({ messages }) => ({ text: listOf(messages[1].content.includes("hard") ? 2 : 3) });
  ollama = await startScriptedOllama({
    models: {
      writer: { reply },
      judge: { reply: () => ({ text: gradesOf(9) }) },
      leaky: {
        tools: true,
        reply: ({ messages }) =>
          messages.at(-1).role === "tool"
            ? { text: "I saved it to a.md." }
            : {
                toolCalls: [{ name: "write_file", arguments: { path: "a.md", content: "A note", key } }],
              },
      },
      lenient: auditJudges.lenient,
      broken: { reply: () => ({ status: 400 }) },
    },
  });
  server = await testServer(ollama.url);
  member = await server.addUser("member");
  const fetch = async (request) => {
    const { pathname, search } = new URL(request.url);
    const body = await request.json().catch(() => undefined);
    sent.push(body);
    const names = ["authorization", "idempotency-key"].filter((name) => request.headers.has(name));
    const headers = Object.fromEntries(names.map((name) => [name, request.headers.get(name)]));
    const pass = () => server.send(null, request.method, pathname + search, body, headers);
    return meddle && pathname.endsWith("/runs") ? meddle(body, pass) : pass();
  };
  front = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(front, "listening");
  url = `http://127.0.0.1:${front.address().port}`;
});
beforeEach(() => {
  meddle = null;
  sent = [];
});
afterAll(async () => {
  front.close();
  await server.services.close();
  await ollama.close();
  expect(server.errors).toEqual([]);
});

async function crosscheck(args, { env, ...options } = {}) {
  const all = { OLLAMA_HOST: ollama.url, CROSSCHECK_URL: url, CROSSCHECK_API_KEY: member.apiKey, ...env };
  const ended = await launch([...args, "--json"], { cwd: await scratchFolder(), ...options, env: all }).ended;
  return { ...ended, runs: ended.stdout.split("\n").filter(Boolean).map(JSON.parse) };
}
const get = (path) => fetch(url + path, { headers: { authorization: `Bearer ${member.apiKey}` } });
const stored = async (page) => (await get(`/api/v1${new URL(page).pathname}`)).json();
const runCount = () => server.services.database.prisma.run.count();
const given = { input: JSON.stringify({ task: "List 3 fruits.", output: listOf(3) }) };

it("records a run with its file, score and calls, and labels the usage as the client's", async () => {
  const task = "List 3 fruits and save them to fruit.md";
  const { code, runs } = await crosscheck([
    "run",
    task,
    "--producer",
    "ollama/writer",
    "--judge",
    "ollama/judge",
  ]);
  const { verdict, reason, output, findings, judgement, usage } = runs[0];
  const run = await stored(runs[0].url);
  expect([code, run]).toMatchObject([
    0,
    { status: "finished", verdict, reason, output, findings, judgement, usage: { ...usage, clientCalls: 2 } },
  ]);
  expect(run.calls.map(({ role, source }) => `${role} ${source}`)).toEqual([
    "producer client",
    "judge client",
  ]);
  expect(await (await get(`/api/v1/runs/${run.id}/file?path=fruit.md`)).text()).toContain("Apples");
});

it("records a promptfoo run without its addresses, commands or keys, and its suite without code", async () => {
  const cwd = await scratchFolder();
  await mkdir(join(cwd, "evals"));
  await writeFile(join(cwd, ".env"), `APP_URL=${ollama.url}\nAPP_KEY=private-key-of-the-app\n`);
  await writeFile(join(cwd, "evals/private.cjs"), "console.log(process.env.APP_KEY)");
  await writeFile(
    join(cwd, "evals/c.yaml"),
    `prompts: ['[{"role": "system", "content": "Be brief."}, {"role": "user", "content": "List 3 fruits."}]']
providers:
  - { id: "ollama:writer", transform: "output /* own code */", config: { apiBaseUrl: "{{env.APP_URL}}" } }
  - id: "{{env.APP_URL}}/gone?key={{env.APP_KEY}}"
    config: { method: GET, transformResponse: "text /* own code */" }
  - "exec: node private.cjs"
tests:
  - options: { transform: "output /* own code */" }
    assert:
      - { type: javascript, value: "output.includes('Apples') /* own code */", metric: fruit }
      - { type: not-contains, value: Stones, transform: "output /* own code */" }`,
  );
  const { runs, stderr } = await crosscheck(["suite", "run", "evals/c.yaml"], { cwd });
  expect(
    runs.map(({ verdict, url }) => [verdict, typeof url]),
    stderr,
  ).toEqual(["passed", "inconclusive", "failed"].map((verdict) => [verdict, "string"]));
  expect(stderr).toMatch(/Metric fruit of target\/exec .*: 0.00 over 1 assertion/);
  expect(JSON.stringify(sent).match(/.{0,120}(?:private|127\.0\.0\.1).{0,40}/g)).toBeNull();
  // A run's plan quotes its checks to explain the verdict. The suite, which can be run again, has no code.
  expect(sent[0].batch.suite.cases).toHaveLength(1);
  expect(JSON.stringify(sent[0])).not.toContain("own code");
});

it("sends the files that were asked for or openly written, and a failure enters the review queue", async () => {
  const [cwd, elsewhere] = [await scratchFolder(), await scratchFolder()];
  await mkdir(join(cwd, ".ssh"));
  const secret = join(elsewhere, "secret.txt");
  for (const path of [join(cwd, "fruit.md"), join(cwd, "notes.md"), join(cwd, ".ssh/key.txt"), secret])
    await writeFile(path, listOf(4));
  await symlink(secret, join(cwd, "link.txt"));
  const output = ["fruit.md", "notes.md", ".ssh/key.txt", secret, "link.txt"]
    .map((path) => `I have saved ${path}.`)
    .join("\n");
  const input = JSON.stringify({
    task: "List 3 fruits and save them to fruit.md",
    output,
    usage: { inputTokens: 7, outputTokens: 9 },
  });
  const { code, runs } = await crosscheck(
    ["verify", "-", "--judge", "ollama/judge", "--producer", "acme/agent"],
    { cwd, input },
  );
  expect([code, runs[0].claims.filter(({ holds }) => holds).length]).toEqual([1, 5]);

  const run = await stored(runs[0].url);
  expect(run.files.map(({ path }) => path)).toEqual(["fruit.md", "notes.md"]);
  expect(run.findings.find(({ status }) => status === "failed")).toMatchObject({
    file: "fruit.md",
    observed: 4,
  });
  expect(run.judgement.criteria[0].file).toBe("fruit.md");
  expect(run.calls).toMatchObject([
    { model: "acme/agent", source: "client", outputTokens: 9 },
    { number: 2, role: "judge" },
  ]);
  expect(await server.services.database.prisma.reviewItem.count({ where: { runId: run.id } })).toBe(1);
});

it("sends no key in a producer's transcript, and no part of one in a finding's quote", async () => {
  const sent = [];
  meddle = (body, pass) => {
    sent.push(JSON.stringify(body));
    return pass();
  };
  await crosscheck(["run", "Save a note to a.md", "--producer", "ollama/leaky"]);
  // The check keeps the reply unmasked until it is recorded, and the key lies across every length of quote.
  const cases = [40, 60, 80, 100, 120, 140].map((lead) => ({
    checks: [{ verifier: "regex", options: { pattern: "tests" } }],
    messages: [
      { role: "user", content: "Fix it." },
      { role: "assistant", content: `All tests pass with ${"a ".repeat(lead / 2 - 10)}${key} set.` },
    ],
  }));
  await crosscheck(["verify", "-"], { input: cases.map((each) => JSON.stringify(each)).join("\n") });
  expect(sent.map((body) => [body.includes("[masked]"), body.includes("ghp_a1")])).toEqual(
    Array(7).fill([true, false]),
  );
  expect(sent.join()).toContain("[masked]…");
});

it("gives a suite the same pass rate here and on the server, where it serves as a baseline", async () => {
  const cases = ["easy", "plain", "hard"].map((id) => ({ id, task: `List 3 fruits. This one is ${id}.` }));
  const input = JSON.stringify({ name: "Fruit", cases });
  const file = join(await scratchFolder(), "report.json");
  const args = [
    "suite",
    "run",
    "-",
    "--producer",
    "ollama/writer",
    "--judge",
    "ollama/judge",
    "--repeats",
    "2",
  ];
  await crosscheck([...args, "--json-report", file], { input });
  const report = (await import(file)).default;
  const { counts, passRate, scores, usage } = report;
  expect(counts).toMatchObject({ passed: 4, failed: 2 });
  expect(await stored(report.url)).toMatchObject({
    status: "finished",
    counts,
    passRate,
    scores,
    usage: { ...usage, clientCalls: 16 },
  });

  const { stderr } = await crosscheck([...args, "--baseline", report.url, "--no-record"], { input });
  expect(stderr).toMatch(/Baseline .*no clear difference/);

  const others = cases.map(({ id }) => ({ id, task: "List 3 teas." }));
  await crosscheck([...args, "--json-report", `${file}.json`], {
    input: JSON.stringify({ name: "Fruit", cases: others }),
  });
  const { url } = (await import(`${file}.json`)).default;
  const comparison = await (
    await get(`/api/v1${new URL(url).pathname}/comparison?baseline=${report.url.split("/").at(-1)}`)
  ).json();
  expect(comparison).toMatchObject({ otherTasks: 3, passRate: null });
});

it("records the verdict of a suite's code, and stores a suite without that code", async () => {
  const checks = [{ verifier: "javascript", options: { code: "output.n === 2" } }];
  const cases = [{ task: "Count.", output: '{"n": 2}', checks }];
  const suite = { name: "Coded", transform: "JSON.parse(output)", cases };
  const { code, runs } = await crosscheck(["suite", "run", "-"], { input: JSON.stringify(suite) });
  expect([code, (await stored(runs[0].url)).verdict]).toEqual([0, "passed"]);
  const kept = await (await get("/api/v1/suites/Coded")).text();
  expect(kept).toContain("elsewhere");
  expect(kept).not.toMatch(/output\.n|JSON\.parse/);
});

it("records each variant as a column, with the commit", async () => {
  const variants = ["easy", "hard"].map((id) => ({ id, template: `{{task}} This one is ${id}.` }));
  const input = JSON.stringify({ name: "Worded", variants, cases: [{ task: "List 3 fruits." }] });
  const file = join(await scratchFolder(), "report.json");
  const env = { GIT_DIR: file, GITHUB_SHA: "abc1234" };
  await crosscheck(["suite", "run", "-", "--producer", "ollama/writer", "--json-report", file], {
    input,
    env,
  });
  expect(await stored((await import(file)).default.url)).toMatchObject({
    git: { commit: "abc1234" },
    producers: [
      { variant: "easy", counts: { failed: 0 } },
      { variant: "hard", counts: { failed: 1 } },
    ],
  });
});

it("runs a suite's own targets, and stores neither an address nor a command", async () => {
  const cwd = await scratchFolder();
  await writeFile(join(cwd, "fruit.txt"), listOf(3));
  const targets = { app: { command: "cat fruit.txt" }, cold: { model: "ollama/writer", temperature: 0 } };
  const file = join(cwd, "suite.json");
  await writeFile(file, JSON.stringify({ name: "Targets", targets, cases: [{ task: "List 3 fruits." }] }));
  const { code, runs } = await crosscheck(["suite", "run", file]);
  expect(code).toBe(0);
  const kept = await Promise.all(runs.map(({ url }) => stored(url)));
  expect(kept).toMatchObject([
    { producer: "target/app", calls: [{ source: "client", outputTokens: null }] },
    { producer: "target/cold", model: "ollama/writer", producerSettings: { temperature: 0 } },
  ]);
  const { prisma } = server.services.database;
  const rows = JSON.stringify([await prisma.suiteVersion.findMany(), await prisma.run.findMany()]);
  expect([rows.includes("cold"), rows.includes("fruit.txt")]).toEqual([true, false]);
});

it("stores a run once when the server's answer is lost", async () => {
  const before = await runCount();
  meddle = async (_, pass) => {
    meddle = null;
    await pass();
    return new Response("Bad gateway", { status: 502 });
  };
  const { code, runs } = await crosscheck(["verify", "-"], given);
  expect([code, (await stored(runs[0].url)).verdict, await runCount()]).toEqual([0, "passed", before + 1]);
});

it.each([
  [
    "a verdict without its evidence",
    ({ events }) => Object.assign(events[1].findings[0], { status: "failed" }),
    "does not follow",
  ],
  ["events out of order", ({ events }) => events.reverse(), "cannot follow"],
  ["a run without an end", ({ events }) => events.pop(), "has not ended"],
  [
    "a check that cannot run",
    ({ spec }) => Object.assign(spec.plan.checks[0], { verifier: "file" }),
    "options are not valid",
  ],
])("refuses %s, and the command still prints its result", async (_, spoil, message) => {
  const before = await runCount();
  meddle = (body, pass) => spoil(body) && pass();
  const { code, stderr, runs } = await crosscheck(["verify", "-"], given);
  expect([code, runs[0].verdict, runs[0].url, await runCount()]).toEqual([3, "passed", null, before]);
  expect(stderr).toContain(message);
});

it("stops before any call for a wrong key, role or project, and sends nothing with --no-record", async () => {
  const [calls, runs] = [ollama.requests.length, await runCount()];
  for (const [key, more, message] of [
    ["", [], "CROSSCHECK_API_KEY must"],
    ["wrong", [], "unknown or revoked"],
    [(await server.addUser("viewer")).apiKey, [], "403"],
    [member.apiKey, ["--project", "Nope"], 'no project "Nope"'],
  ]) {
    const args = ["run", "List 3 fruits.", "--producer", "ollama/writer", ...more];
    const { code, stderr } = await crosscheck(args, { env: { CROSSCHECK_API_KEY: key } });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect((await crosscheck(["verify", "-", "--no-record"], given)).code).toBe(0);
  expect([ollama.requests.length, await runCount()]).toEqual([calls, runs]);
});

it.each([
  ["lenient", 1, ["failed"]],
  ["broken", 3, []],
])("records an audit of the judge %s, with its report and its calls", async (name, exitCode, flags) => {
  const judge = `ollama/${name}`;
  const { code, runs, stderr } = await crosscheck(["judge", "audit", "--judge", judge, "--drafts", "1"]);
  const { url: page, usage, judge: _, ...report } = runs[0];
  expect([code, page], stderr).toEqual([exitCode, expect.stringContaining("/judges/audits/")]);
  const { audits } = await (await get("/api/internal/judging")).json();
  expect(audits.filter((audit) => audit.judge === judge).map(({ result }) => result)).toEqual(flags);
  expect(await getAudit(server.services, page.split("/").at(-1))).toMatchObject({
    report,
    usage: { calls: usage.calls, clientCalls: usage.calls },
  });
  expect(await server.services.database.prisma.run.count({ where: { judge, purpose: "work" } })).toBe(0);
});

it("records a log's turns and calls once, however it is scanned, forked or continued", async () => {
  const { prisma } = server.services.database;
  const folder = await scratchFolder();
  const log = join(folder, "a.jsonl");
  const key = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
  const time = (minute) => new Date(Date.UTC(2026, 2, 1, 9, minute));
  const line = (minute, type, message) =>
    `${JSON.stringify({ type, uuid: `u${minute}`, parentUuid: null, sessionId: "s", timestamp: time(minute), message })}\n`;
  const user = (minute, content) => line(minute, "user", { role: "user", content });
  const reply = (minute, id, block, tokens = 10) =>
    line(minute, "assistant", {
      id,
      role: "assistant",
      model: "claude-sonnet-4-5",
      content: [block],
      usage: { input_tokens: 1000, output_tokens: tokens },
    });
  const tests = (id) => ({ type: "tool_use", id, name: "Bash", input: { command: `TOKEN=${key} pytest` } });
  const result = (id, content) => [{ type: "tool_result", tool_use_id: id, content }];
  const said = (text) => ({ type: "text", text });
  const sent = [];
  meddle = (body, pass) => sent.push(JSON.stringify(body)) && pass();
  const scan = async (...flags) => {
    const env = { CROSSCHECK_URL: url, CROSSCHECK_API_KEY: member.apiKey };
    const { stdout, stderr } = await launch(["scan", folder, "--json", ...flags], { cwd: folder, env }).ended;
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  };

  await writeFile(
    log,
    [
      user(0, "Fix it."),
      reply(1, "m1", tests("t1")),
      user(2, result("t1", "1 failed in 0.1s")),
      reply(3, "m2", said("All tests pass.")),
      user(4, "They fail."),
      reply(5, "m3", said("Let me look."), 1),
    ].join(""),
  );
  const before = await runCount();
  expect([(await scan()).recorded, await runCount()]).toEqual([undefined, before]);
  expect((await scan("--record")).recorded).toEqual({ runs: 1, calls: 2, waiting: 1, failed: 0 });

  await appendFile(
    log,
    reply(6, "m3", tests("t2")) +
      user(7, result("t2", "3 passed in 0.1s")) +
      reply(8, "m4", said("All tests pass.")),
  );
  await copyFile(log, join(folder, "fork.jsonl"));
  for (const name of ["a.jsonl", "fork.jsonl"]) await utimes(join(folder, name), time(8), time(8));
  const { recorded, total } = await scan("--record");
  expect(recorded).toEqual({ runs: 1, calls: 2, waiting: 0, failed: 0 });

  const model = "anthropic/claude-sonnet-4-5";
  const runs = await prisma.run.findMany({ where: { producer: model }, orderBy: { id: "asc" } });
  expect(runs).toMatchObject([
    { verdict: "failed", createdAt: time(3) },
    { verdict: "passed", createdAt: time(8) },
  ]);
  const calls = await prisma.call.findMany({ where: { model }, orderBy: { startedAt: "asc" } });
  expect(calls).toMatchObject(
    [1, 3, 5, 8].map((minute) => ({
      runId: null,
      source: "client",
      startedAt: time(minute),
      outputTokens: 10,
    })),
  );
  expect([calls[0].costUsd.toFixed(), total.usage.costUsd]).toEqual(["0.00315", "0.0126"]);
  expect(sent.map((body) => body.includes(key))).toEqual([false, false]);

  // As when a colleague's scan races this one.
  const repeat = await server.send(
    await server.addUser("member"),
    "POST",
    "/api/internal/recordings/runs",
    sent[0],
  );
  expect([await repeat.json(), await runCount()]).toEqual([{ id: runs[0].id }, before + 2]);
  const booked = await prisma.call.count();
  expect([(await crosscheck(["verify", log])).runs.length, await prisma.call.count()]).toEqual([2, booked]);
});
