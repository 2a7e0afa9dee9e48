import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createPages } from "../pages";
import { createApiKey } from "../team/api-keys";
import { listProjects } from "../team/projects";
import { type TestServer, testServer } from "../testing/test-server";
import { routes } from "./api";

const levels = ["anyone", "viewer", "member", "admin"];

/** Each noun's own table of `routes`, of `reads`, and of what each read is `given`. */
const tables = Object.values(import.meta.glob("../*/testing/least-roles.ts", { eager: true }));
const merged = (part) => Object.assign({}, ...tables.map((table) => table[part]));

/** The least that may use each route, event streams and downloads included. */
const least = {
  ...merged("routes"),
  "GET /api/health": "anyone",
  "GET /api/v1/openapi.json": "anyone",
  "POST /api/v1/runs": "member",
  "GET /api/v1/runs": "viewer",
  "GET /api/v1/runs/:id": "viewer",
  "GET /api/v1/runs/:id/file": "viewer",
  "POST /api/v1/runs/:id/cancel": "member",
  "POST /api/v1/runs/:id/reviews": "member",
  "POST /api/internal/setup": "anyone",
  "POST /api/internal/join": "anyone",
  "POST /api/internal/sign-in": "anyone",
  "POST /api/internal/sign-out": "anyone",
  "POST /api/internal/plan": "viewer",
  "POST /api/internal/runs/:id/again": "member",
  "GET /api/internal/runs/:id/updates": "viewer",
  "POST /api/internal/runs/:id/item": "member",

  "GET /api/internal/review": "viewer",
  "GET /api/internal/review/updates": "viewer",
  "POST /api/internal/review/next": "member",
  "POST /api/internal/review/group": "member",
  "PUT /api/internal/review/sampling": "admin",
  "GET /api/internal/items/:id": "viewer",
  "POST /api/internal/items/:id/decision": "member",
  "DELETE /api/internal/items/:id/decision": "member",
  "POST /api/internal/items/:id/explanation": "member",
  "PUT /api/internal/items/:id/assignee": "member",
  "PUT /api/internal/items/:id/claim": "member",
  "POST /api/internal/items/:id/comments": "member",
  "POST /api/internal/inbox/read": "viewer",
  "PUT /api/internal/webhook": "admin",
  "POST /api/internal/webhook/test": "admin",
  "POST /api/internal/api-keys": "viewer",
  "DELETE /api/internal/api-keys/:id": "viewer",
  "POST /api/internal/invitations": "admin",
  "DELETE /api/internal/invitations/:id": "admin",
  "PUT /api/internal/members/:id": "admin",
  "DELETE /api/internal/members/:id": "admin",
  "POST /api/internal/members/:id/password-link": "admin",
  "POST /api/internal/projects": "admin",
  "PUT /api/internal/projects/:id": "admin",
};

/** What these give would outlast the key that asked for it. */
const notByKey = [
  "POST /api/internal/api-keys",
  "POST /api/internal/invitations",
  "PUT /api/internal/members/:id",
  "POST /api/internal/members/:id/password-link",
  "PUT /api/internal/webhook",
  "POST /api/internal/endpoints",
  "PUT /api/internal/endpoints/:id",
  "POST /api/internal/services",
  "PUT /api/internal/services/:id",
  "POST /api/internal/service-test",
];

/** The least that may make each read of a page. Signed out, there is no session at all. */
const leastForPages = {
  ...Object.fromEntries(
    "overview runs run isWithheld queue item insights inbox counts members projects blindPercent usedModels verifiers failureLabels apiKeys liveWorkers variableReaders"
      .split(" ")
      .map((name) => [name, "viewer"]),
  ),
  ...merged("reads"),
  invitations: "admin",
  webhook: "admin",
  auditLog: "admin",
};

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
let server: TestServer;
const callers = [{ level: "anyone", by: "nothing", headers: {} }];

beforeAll(async () => {
  ollama = await startScriptedOllama({ models: {} });
  server = await testServer(ollama.url);
  for (const level of levels.slice(1)) {
    const { actor, password, apiKey } = await server.addUser(level);
    const signedIn = await server.send(null, "POST", "/api/internal/sign-in", {
      email: actor.email,
      password,
    });
    callers.push({ level, by: "key", headers: { authorization: `Bearer ${apiKey}` } });
    callers.push({
      level,
      by: "session",
      headers: { cookie: signedIn.headers.getSetCookie()[0].split(";")[0] },
    });
  }
});
afterAll(async () => {
  await server.services.close();
  await ollama.close();
});

const may = (level, needed) => levels.indexOf(level) >= levels.indexOf(needed);

it("lists every route", () => {
  const listed = new Set(routes.routes.map(({ method, path }) => `${method} ${path}`));
  listed.delete("ALL /api/*");
  expect([...listed].sort()).toEqual(Object.keys(least).sort());
});

it("has no server action and no route of Next's own, which this table could not see", () => {
  const cwd = fileURLToPath(new URL("../../../../apps/web/src", import.meta.url));
  const files = readdirSync(cwd, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  expect(files).toContain("app/layout.tsx");
  expect(
    files.filter(
      (file) =>
        /(?:^|\/)(?:route|proxy|middleware)\.tsx?$/.test(file) ||
        /["']use server["']/.test(readFileSync(join(cwd, file), "utf8")),
    ),
  ).toEqual([]);
});

it.each(Object.entries(least))("%s is for %s and above", async (route, needed) => {
  const [method, path] = route.replace(":id", "01900000-0000-7000-8000-000000000000").split(" ");
  for (const { level, by, headers } of callers) {
    // It would end the session that the other rows use.
    if (path.endsWith("/sign-out") && by === "session") continue;
    const response = await server.send(null, method, path, undefined, headers);
    if (path.includes("/otel/") && by === "session") {
      expect(response.status).toBe(401);
      continue;
    }
    await response.body?.cancel();
    const refusal = [401, 403].includes(response.status) ? response.status : null;
    const allowed = may(level, needed) && !(by === "key" && notByKey.includes(route));
    expect(refusal, `${level} by ${by}`).toBe(allowed ? null : level === "anyone" ? 401 : 403);
  }
  expect(server.errors.splice(0)).toEqual([]);
});

it("lets an admin's limited key use nothing but the routes for live traffic", async () => {
  const { services } = server;
  const [{ id: project }] = await listProjects(services.database.prisma);
  const { actor } = await server.addUser("admin");
  const { apiKey } = await createApiKey(services, actor, { name: "app", project });
  const headers = { authorization: `Bearer ${apiKey}` };
  expect(await createPages(services).session(new Headers(headers))).toBeNull();
  for (const [route, needed] of Object.entries(least)) {
    if (needed === "anyone" || route.includes("/otel/")) continue;
    const [method, path] = route.split(" ");
    expect((await server.send(null, method, path, undefined, headers)).status, route).toBe(403);
  }
});

it("lets each role make only its own reads of a page", async () => {
  const pages = createPages(server.services);
  const given = { overview: 7, insights: 7, runs: {}, queue: {}, run: "x", item: "x", ...merged("given") };
  expect(await pages.session(new Headers())).toBeNull();
  for (const { level, headers } of callers.slice(1)) {
    const reads = Object.entries(await pages.session(new Headers(headers))).filter(
      ([, read]) => typeof read === "function",
    );
    expect(reads.map(([name]) => name).sort()).toEqual(Object.keys(leastForPages).sort());
    for (const [name, read] of reads) {
      const status = await Promise.resolve(read(given[name])).then(
        () => 200,
        (error) => error.status ?? error,
      );
      expect(status, `${name} as ${level}`).toBe(may(level, leastForPages[name]) ? 200 : 403);
    }
  }
});
