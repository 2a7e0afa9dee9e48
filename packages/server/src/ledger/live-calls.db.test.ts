import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { unknownUsage } from "@crosscheck/core/models/model";
import { restoreBackup } from "@crosscheck/db/backup/restore-backup";
import { writeBackup } from "@crosscheck/db/backup/write-backup";
import { withRawDatabase } from "@crosscheck/db/database";
import { migrationsDir, testStorage } from "@crosscheck/db/testing/test-database";
import Papa from "papaparse";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { saveProject } from "../team/projects";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { callPageSchema } from "./list-calls";
import { bookLiveCalls, keepLiveCallsAlive, settleLiveCalls } from "./live-calls";
import { listProjectBudgets } from "./project-budgets";
import { reconcile } from "./reconcile";

let server: StaffedServer;
let project: string;

beforeAll(async () => {
  server = await staffedServer({});
});
beforeEach(async ({ task }) => {
  project = (await saveProject(server.services, server.admin.actor, null, { name: task.id })).id;
});
afterEach(async () => {
  const { strandedCalls, wrongRows } = await reconcile(server.services.database.prisma);
  expect([strandedCalls, ...Object.values(wrongRows), ...server.errors].filter(Boolean)).toEqual([]);
});
afterAll(() => server.close());

const usage = { ...unknownUsage, inputTokens: 100, outputTokens: 20 };
const end = { status: "completed", usage, rawUsage: null, costUsd: null, durationMs: 5, error: null };
const ended = (more) => ({ startedAt: new Date("2025-03-04T05:06:07Z"), end, source: "client", ...more });
const pending = (tokens) => ({ worstCase: { usd: "0", tokens } });
const book = (...calls) =>
  bookLiveCalls(
    server.services.database,
    calls.map((call) => ({
      ...{ projectId: project, personId: server.admin.actor.id, role: "producer", stage: "produce" },
      ...{ model: "lab/m", price: null, ...call },
    })),
  );
const types = async (...calls) => (await book(...calls)).map(({ type }) => type);
const settle = (id, given = end) => settleLiveCalls(server.services.database, [{ id, end: given }]);
const list = async (query = "") =>
  callPageSchema.parse(await server.call("GET", `calls?project=${project}${query}`));
const budget = async () => (await listProjectBudgets(server.services.database.prisma, project))[0];
async function change(method, path, body) {
  const response = await server.send(server.admin, method, `/api/internal/${path}`, body);
  expect(response.ok, await response.text()).toBe(true);
}

it("books an ended call at its own time, once for each outside id and source", async () => {
  const span = ended({ externalId: "span:1" });
  expect(await types(span, span, ended(), ended())).toEqual(["booked", "duplicate", "booked", "booked"]);
  const resent = await Promise.all([1, 2].map(() => types(span, { ...span, source: "provider" })));
  expect(resent.flat().sort()).toEqual(["booked", "duplicate", "duplicate", "duplicate"]);

  const report = await server.call("GET", `costs?project=${project}&from=2025-03-04&to=2025-03-04`);
  const totals = { calls: 4, inputTokens: 400, outputTokens: 80, clientCalls: 3 };
  expect(report).toMatchObject({ usage: totals, perVerifiedResult: null, by: { purpose: [{ id: "live" }] } });
  expect((await list("&purpose=live&source=provider")).items).toMatchObject([
    { externalId: "span:1", runId: null, attempt: null, number: null, startedAt: "2025-03-04T05:06:07.000Z" },
  ]);
});

it("pages and exports calls of one moment once each", async () => {
  const ids = (await book(ended(), ended(), ended())).map(({ id }) => id).reverse();
  const first = await list("&limit=2");
  const second = await list(`&limit=2&cursor=${first.nextCursor}`);
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(ids);
  const csv = await (
    await server.send(server.admin, "GET", `/api/v1/calls/export?project=${project}`)
  ).text();
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject(
    ids.map((id) => ({ id, runId: "" })),
  );
});

it("holds a pending call to the project's budget, and settles it once", async () => {
  await change("PUT", `projects/${project}/budget`, { budget: { tokens: 1000 } });
  const [first, ...rest] = await book(pending(900), pending(800), pending(1001));
  expect(rest).toMatchObject([
    { type: "wait" },
    { type: "stop", message: expect.stringContaining("monthly") },
  ]);
  expect(await list()).toMatchObject({ items: [{ id: first.id, status: "pending" }], usage: { calls: 0 } });
  await settle(first.id);
  await settle(first.id, { ...end, usage: unknownUsage });
  expect((await budget()).used.tokens).toBe(120);
  // What has been spent is booked, also past the limit.
  const large = ended({ startedAt: new Date(), end: { ...end, usage: { ...usage, inputTokens: 5000 } } });
  expect([await types(large), await types(pending(1))]).toEqual([["booked"], ["stop"]]);
});

it("holds the worst case of a lost call until it is released, and still takes its true end", async () => {
  await change("PUT", `projects/${project}/budget`, { budget: { tokens: 1000 } });
  const [lost, alive] = await book(pending(300), pending(200));
  const { database } = server.services;
  await database.prisma.call.updateMany({ where: { projectId: project }, data: { aliveAt: new Date(0) } });
  await keepLiveCallsAlive(database, [alive.id]);
  await server.startWorker();
  await server.stopWorkers();
  expect((await list()).items.map(({ status }) => status)).toEqual(["pending", "interrupted"]);
  expect((await budget()).used.tokens).toBe(300);
  await change("POST", `budgets/${project}/release`, {});
  expect((await budget()).used.tokens).toBe(0);
  await settle(lost.id);
  expect((await list()).usage).toMatchObject({ calls: 1, inputTokens: 100, unknownCalls: 0 });
});

it("prices earlier calls", async () => {
  await book(ended({ model: "lab/late" }));
  await change("PUT", "prices", {
    model: "lab/late",
    price: { inputPerMillion: "1", outputPerMillion: "5" },
  });
  await change("POST", "prices/earlier", { model: "lab/late" });
  expect(await list()).toMatchObject({ items: [{ costUsd: "0.0002" }], usage: { costUsd: "0.0002" } });
});

it("is backed up and restored whole", async () => {
  await book(ended({ externalId: "line:1" }), pending(1));
  const [{ pool }, stream] = [server.services.database, new PassThrough()];
  const [bytes] = await Promise.all([buffer(stream), writeBackup(pool, stream)]);
  const folder = await mkdtemp(join(tmpdir(), "crosscheck-test-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const rowsIn = async (from) => (await from.query("SELECT * FROM call ORDER BY id")).rows;
  await withRawDatabase(
    { ...(await testStorage(folder)), migrationsDir, onError: console.error },
    async (copy) => {
      await restoreBackup(copy, Readable.from([bytes]), migrationsDir);
      expect(await rowsIn(copy)).toEqual(await rowsIn(pool));
    },
  );
});

it.each([
  [{ externalId: "" }, "outside id"],
  [{ externalId: "a\0" }, "outside id"],
  [{ startedAt: new Date(1.7e15) }, "time"],
  [{ startedAt: new Date(Number.NaN) }, "time"],
])("refuses %j, and books nothing beside it", async (fault, problem) => {
  await expect(book(ended(), ended(fault))).rejects.toThrow(problem);
  expect((await list()).items).toEqual([]);
});
