import { listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { storedRunSchema } from "../runs/get-run";
import { runPageSchema } from "../runs/list-runs";
import { issueSetupToken } from "../team/first-admin";
import { eventually, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { routes } from "./api";

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
let server: TestServer;
let worker: Worker;
let member: TestUser;
let token: string;

beforeAll(async () => {
  const reply = () => ({ text: listOf(5) });
  ollama = await startScriptedOllama({ models: { good: { reply }, alias: { weights: "good", reply } } });
  server = await testServer(ollama.url);
  token = await issueSetupToken(server.services.database);
  member = await server.addUser("member");
  worker = new Worker(server.services, 4);
  await worker.start();
});
afterEach(() => expect(server.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await worker.stop();
  await server.services.close();
  await ollama.close();
});

const post = (body, headers) => server.send(member, "POST", "/api/v1/runs", body, headers);
const get = async (path) => (await server.send(member, "GET", path)).json();

async function finish(body) {
  const { id } = await (await post(body)).json();
  return eventually(() => get(`/api/v1/runs/${id}`).then((run) => run.status === "finished" && run));
}

it("answers 503, naming the disk, while the database has no room", async () => {
  const { pool } = server.services.database;
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  await pool.query(`
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON run EXECUTE FUNCTION no_room()`);
  const refused = await post({ task: "List 5 fruits.", output: listOf(5) });
  await pool.query("DROP FUNCTION no_room CASCADE");
  for (const response of [refused, await server.send(null, "GET", "/api/health")])
    expect([response.status, await response.text()]).toEqual([503, expect.stringContaining("disk is full")]);
  expect(server.errors.splice(0)).toHaveLength(1);
  if (server.services.database.mode === "postgres") {
    // Nobody writes, and yet the disk is not taken to have room again.
    await pool.query(`
      CREATE FUNCTION no_room() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
      CREATE EVENT TRIGGER no_room ON ddl_command_start WHEN TAG IN ('CREATE TABLE AS') EXECUTE FUNCTION no_room()`);
    vi.advanceTimersByTime(60_000);
    const { status } = await server.send(null, "GET", "/api/health");
    await pool.query("DROP FUNCTION no_room CASCADE");
    expect(status).toBe(503);
  }
  vi.advanceTimersByTime(10_000);
  expect(await get("/api/health")).toMatchObject({ status: "ok" });
});

describe("runs", () => {
  it("accepts an output, verifies it and answers in the documented shape", async () => {
    const body = { id: "mine", task: "List 5 fruits.", output: `Here are 5 fruits:\n\n${listOf(4)}` };
    const accepted = await post(body);
    expect([accepted.status, await accepted.json()]).toMatchObject([
      202,
      { status: "queued", verdict: null, caseId: "mine" },
    ]);
    const run = await finish(body);
    expect(storedRunSchema.parse(run)).toEqual(run);
    expect(run.reason).toBe("Asked for 5 items, said 5, gave 4");
    expect(run.findings).toContainEqual(
      expect.objectContaining({ verifier: "item-count", expected: { min: 5, max: 5 }, observed: 4 }),
    );
  });

  it("never looks on its own disk: a file demand with no files is inconclusive", async () => {
    const task = "Describe the project and save it to package.json";
    expect((await finish({ task, output: "Done." })).verdict).toBe("inconclusive");
    expect((await finish({ task, output: "Done.", files: {} })).verdict).toBe("failed");
  });

  it("serves a file as a download, whatever its name", async () => {
    const path = 'out/ré"port;\r\n.html';
    const run = await finish({
      task: "Say hello.",
      output: "Hello.",
      files: { [path]: "<script>é</script>" },
    });
    const response = await server.send(
      member,
      "GET",
      `/api/v1/runs/${run.id}/file?path=${encodeURIComponent(run.files[0].path)}`,
    );
    expect(await response.text()).toBe("<script>é</script>");
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="r__port___.html"; filename*=UTF-8''r%C3%A9%22port%3B__.html`,
    });
    expect(
      (await server.send(member, "GET", `/api/v1/runs/${run.id}/file?path=../../package.json`)).status,
    ).toBe(404);
  });

  it("makes one run of requests with one Idempotency-Key, even at the same moment", async () => {
    const key = { "idempotency-key": "once" };
    const answers = await Promise.all(
      [1, 2, 3, 4].map(() => post({ task: "Greet.", output: "Hi." }, key).then((answer) => answer.json())),
    );
    expect(new Set(answers.map(({ id }) => id))).toEqual(new Set([expect.any(String)]));
    expect((await post({ task: "Greet.", output: "Bye." }, key)).status).toBe(422);
  });

  it("pages by cursor, filters, and searches for wildcards as plain text", async () => {
    for (const output of [listOf(5), listOf(4), listOf(5)])
      await finish({ task: "List 5 fruits, 100%_ripe.", output });
    await finish({ task: "List 5 fruits, 100 ripe.", output: listOf(5) });
    const first = await get("/api/v1/runs?q=100%25_RIPE&limit=2");
    const second = await get(`/api/v1/runs?q=100%25_RIPE&limit=2&cursor=${first.nextCursor}`);
    expect(runPageSchema.parse(first)).toEqual(first);
    expect([...first.items, ...second.items].map((run) => run.verdict)).toEqual([
      "passed",
      "failed",
      "passed",
    ]);
    expect(second.nextCursor).toBeNull();
    expect((await get("/api/v1/runs?q=ripe&verdict=failed&cause=item-count")).items).toHaveLength(1);
    expect((await get("/api/v1/runs?q=%00")).items).toEqual([]);
  });

  it("finds text that is too short for the index, in any case and script", async () => {
    const id = (await finish({ task: "Greet in Zq, ДаÑx, 東京 and Maß ~%~.", output: "Hello." })).id;
    const found = async (q) =>
      (await get(`/api/v1/runs?q=${encodeURIComponent(q)}`)).items.map((run) => run.id);
    for (const q of ["zQ", "дА", "ñX", "東京", "aß", "~%~"]) expect(await found(q), q).toEqual([id]);
    for (const q of ["qz", "ад", "京東", "ßa", "~_~", "\\"]) expect(await found(q), q).toEqual([]);
  });

  it.each([
    [{ task: "  ", output: "x" }, 422, /The task is empty/],
    [{ task: "x".repeat(100_001), output: "x" }, 422, /limit of 100,000 characters/],
    [{ task: "Greet." }, 422, /Name a producer/],
    [{ task: "Greet.", producer: "ollama/absent" }, 422, /absent/],
    [{ task: "Greet.", producer: "good" }, 422, /ollama\/good/],
    [{ task: "Greet.", producer: "ollama/good", judge: "ollama/alias" }, 422, /same weights/],
    [{ task: "Greet.", output: "Hi.", producer: "other/x", judge: "other/x" }, 422, /same model/],
    [{ task: "Greet.", output: "Hi.", rounds: 0 }, 422, /rounds: Give a whole number from 1 to 10/],
    [{ task: "Greet.", output: "Hi.", checks: [{ verifier: "command" }] }, 422, /no verifier "command"/],
    ['{"task": ', 400, /not valid JSON/],
    [`"${"x".repeat(33 * 1024 * 1024)}"`, 413, /limit of 32 MB/],
  ])("refuses bad request %# as a problem, before any call", async (body, status, detail) => {
    const calls = ollama.requests.length;
    const response = await post(body);
    expect(response.headers.get("content-type")).toBe("application/problem+json");
    expect(await response.json()).toMatchObject({ status, detail: expect.stringMatching(detail) });
    expect(ollama.requests).toHaveLength(calls);
  });

  it.each([
    ["GET", "/api/v1/runs/not-an-id", 404],
    ["GET", "/api/v1/runs?cursor=x", 422],
    ["GET", "/api/v1/runs?since=0000-01-01T00:00:00Z", 200],
    ["GET", "/api/v1/elsewhere", 404],
    ["DELETE", "/api/v1/runs", 405],
  ])("answers %s %s with %i", async (method, path, status) => {
    expect((await server.send(member, method, path)).status).toBe(status);
    expect((await server.send(null, method, path)).status).toBe(401);
  });

  it("describes the public routes, and only those", async () => {
    const { paths } = await (await server.send(null, "GET", "/api/v1/openapi.json")).json();
    expect(
      paths["/api/v1/runs"].post.requestBody.content["application/json"].schema.properties,
    ).toMatchObject({ task: { anyOf: [{ type: "string" }, { type: "null" }] }, messages: {} });
    expect(
      paths["/api/v1/runs/{id}"].get.responses[200].content["application/json"].schema.properties,
    ).toHaveProperty("findings");
    const described = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods)
        .filter((method) => methods[method].summary)
        .map((method) => `${method.toUpperCase()} ${path.replace("{id}", ":id")}`),
    );
    const promised = routes.routes.filter(
      ({ method, path }) => method !== "ALL" && !path.includes("internal"),
    );
    expect(new Set(described)).toEqual(new Set(promised.map(({ method, path }) => `${method} ${path}`)));
    expect(Object.keys(paths).filter((path) => path.includes("internal"))).toEqual([]);
    const parameters = Object.values(paths)
      .flatMap(Object.values)
      .flatMap(({ parameters = [] }) => parameters);
    expect(parameters.filter(({ description }) => !description)).toEqual([]);
  });
});

describe("signing in", () => {
  const signIn = (email, password) => server.send(null, "POST", "/api/internal/sign-in", { email, password });
  const cookieOf = (response) => ({ cookie: response.headers.getSetCookie()[0].split(";")[0] });

  it("lets the link create one admin, even for two at once", async () => {
    const setUp = (email, link = token) =>
      server.send(null, "POST", "/api/internal/setup", { token: link, email, password: "correct horse" });
    expect((await setUp("a@example.com", "guess")).status).toBe(403);
    const answers = await Promise.all([setUp("a@example.com"), setUp("b@example.com")]);
    expect(answers.filter(({ ok }) => ok)).toHaveLength(1);
    expect((await setUp("c@example.com")).status).toBe(403);
  });

  it("has no open sign-up", async () => {
    const body = { email: "new@example.com", password: "correct horse", name: "New" };
    expect((await server.send(null, "POST", "/api/auth/sign-up/email", body)).status).toBe(401);
  });

  it("gives a session that works only from its own pages, until signing out", async () => {
    const session = cookieOf(await signIn(member.actor.email.toUpperCase(), member.password));
    const plan = (headers) =>
      server.send(null, "POST", "/api/internal/plan", { task: "Greet." }, { ...session, ...headers });
    expect((await plan({})).status).toBe(200);
    expect((await plan({ origin: "http://127.0.0.1:3001" })).status).toBe(403);
    await server.send(null, "POST", "/api/internal/sign-out", undefined, session);
    expect((await plan({})).status).toBe(401);
  });

  it("limits wrong passwords, also when they come at once", async () => {
    const { actor, password } = await server.addUser("viewer");
    const answers = await Promise.all(
      Array.from({ length: 12 }, () => signIn(actor.email, "wrong password")),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
    expect((await signIn(actor.email, password)).status).toBe(429);
    expect((await signIn(member.actor.email, member.password)).status).toBe(204);
    await server.services.database.pool.query(
      "UPDATE sign_in_try SET expire = expire - interval '5 minutes'",
    );
    expect((await signIn(actor.email, password)).status).toBe(204);
  });

  it("stores only a key's hash, and refuses a revoked key", async () => {
    const user = await server.addUser("member");
    const stored = await server.services.database.prisma.apiKey.findFirst({
      where: { userId: user.actor.id },
    });
    expect(JSON.stringify(stored)).not.toContain(user.apiKey);
    expect((await server.send(member, "DELETE", `/api/internal/api-keys/${stored.id}`)).status).toBe(404);
    expect((await server.send(user, "DELETE", `/api/internal/api-keys/${stored.id}`)).status).toBe(204);
    expect((await server.send(user, "GET", "/api/v1/runs")).status).toBe(401);
  });
});
