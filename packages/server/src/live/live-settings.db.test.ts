import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { beforeAll, expect, test, vi } from "vitest";
import { addComment } from "../reviews/comments";
import { decideRun } from "../reviews/decide";
import { decideGroup } from "../reviews/decide-group";
import { getItem } from "../reviews/get-item";
import { getCounts } from "../reviews/inbox";
import { listQueue } from "../reviews/list-queue";
import { getRun, getRunDetail } from "../runs/get-run";
import { saveProject } from "../team/projects";
import { eventually, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { setWebhook } from "../webhooks/webhook";
import { Worker } from "../worker/worker";
import { eraseLiveText } from "./erase-live-text";
import { submitLiveRun } from "./submit-live-run";
import { bookedExchange } from "./testing/booked-exchange";

let server: TestServer;
let admin: TestUser;
let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;

beforeAll(async () => {
  ollama = await startScriptedOllama({ models: { judge: { reply: () => ({ text: "Zebra, I think." }) } } });
  server = await testServer(ollama.url);
  admin = await server.addUser("admin");
  return async () => {
    await server.services.close();
    await ollama.close();
  };
});

/** Asks for the run at once, as a client does that has read its id in the gateway's reply. */
async function live(given: Parameters<typeof bookedExchange>[2]): Promise<string> {
  const exchange = await bookedExchange(server.services, admin.actor, given);
  submitLiveRun(server.services, exchange);
  expect((await server.send(admin, "GET", `/api/v1/runs/${exchange.runId}`)).status).toBe(200);
  return exchange.runId;
}

const newProject = async (name: string): Promise<string> =>
  (await saveProject(server.services, admin.actor, null, { name })).id;
const set = (project: string, change: object): Promise<Response> =>
  server.send(admin, "PUT", `/api/v1/projects/${project}/live`, change);

test("like failures are one row, one notice and one decision", async () => {
  const { services } = server;
  const projectId = await newProject("groups");
  await setWebhook(services, admin.actor, { url: `${ollama.url}/hook` });
  const notices = vi.spyOn(services.queues.webhooks, "add").mockResolvedValue();
  const failure = (name: string, model = "openai/gpt-4o"): Promise<string> =>
    live({ projectId, model, system: `You help ${name}. Never use emojis.`, user: name, answer: "😀" });
  await Promise.all([failure("Ana"), failure("Bo")]);
  await Promise.all([failure("Cy"), failure("Ana", "openai/gpt-5")]);
  expect(notices.mock.calls.flatMap(([, attempts]) => attempts)).toHaveLength(2);
  expect((await getCounts(services, admin.actor)).open).toBe(2);

  const { groups } = await listQueue(services, admin.actor, {});
  const group = groups.find(({ count }) => count === 3);
  expect(groups.map(({ entries }) => entries.length)).toEqual([1, 1]);
  expect((await listQueue(services, admin.actor, { like: group.like })).groups[0].entries).toHaveLength(3);
  const decision = { ...group, verdict: "failed", offered: 3, outcome: "bad" } as const;
  expect(await decideGroup(services, admin.actor, decision)).toEqual({ decided: 3 });
  expect((await listQueue(services, admin.actor, {})).groups).toMatchObject([
    { model: "openai/gpt-5", count: 1 },
  ]);

  await failure("Di");
  expect(notices.mock.calls.flatMap(([, attempts]) => attempts)).toHaveLength(2);
  await services.database.prisma.reviewItem.updateMany({ data: { outcome: "bad", decidedAt: new Date(0) } });
  await failure("Ed");
  expect(notices.mock.calls.flatMap(([, attempts]) => attempts)).toHaveLength(3);
});

test.each([
  [{}, "Give"],
  [{ retentionDays: -1 }, "whole number of days"],
  [{ sample: { percent: 5, judge: "ollama/judge" } }, "budget"],
  [{ sample: { percent: 5, judge: "ollama/nobody", budget: { tokens: 1 } } }, "nobody"],
])("the settings %j are refused", async (change, words) => {
  const response = await set("groups", change);
  expect([response.status, await response.text()]).toEqual([422, expect.stringContaining(words)]);
});

test("a sample is judged while its budget lasts, and retention then erases every word", async () => {
  const { services } = server;
  const { prisma } = services.database;
  const projectId = await newProject("sampled");
  const worker = new Worker(services, 2);
  await worker.start();
  const ended = async (answer = "A zebra."): ReturnType<typeof getRun> => {
    const system = 'You are a zebra. Always use the word "zebra".';
    const id = await live({ projectId, system, user: "Name the zebra.", answer, tags: { a: "b" } });
    return eventually(() => getRun(services, id).then((run) => run.verdict && run));
  };
  const sample = (tokens: number): Promise<Response> =>
    set("sampled", { sample: { percent: 100, judge: "ollama/judge", budget: { tokens } } });

  expect((await ended()).judge).toBeNull();
  await sample(10);
  expect(await ended()).toMatchObject({ judge: "ollama/judge", cause: "budget", calls: [{ number: 1 }] });
  services.notices.publish({ type: "projects" });
  expect((await ended()).judge).toBeNull();
  await sample(100_000);
  const judged = await ended();
  expect(judged.calls.slice(0, 2)).toMatchObject([{ role: "producer" }, { role: "judge", number: 2 }]);
  const used = judged.usage.inputTokens + judged.usage.outputTokens - 15;
  expect(await (await set("sampled", { retentionDays: 1 })).json()).toMatchObject({
    sampleSpending: { used: { tokens: used } },
  });
  const [open, decided] = [
    await ended("Zebras: I saved zebra_1.txt and 2 + 2 = 5."),
    await ended("2 + 2 = 5, zebra."),
  ];
  await ended("Zebra: 1 + 1 = 3.");
  expect([open.verdict, open.judge]).toEqual(["failed", null]);
  await worker.stop();

  await decideRun(services, admin.actor, decided.id, { outcome: "bad" });
  const items = await prisma.reviewItem.findMany({ where: { projectId }, orderBy: { id: "asc" } });
  for (const { id } of items.slice(0, 2)) await addComment(services, admin.actor, id, { text: "Look" });
  await prisma.comment.updateMany({ data: { span: { quote: "zebra" } } });
  await eraseLiveText(services);
  expect((await getRun(services, open.id)).task).toBe("Name the zebra.");
  const before = await prisma.call.findMany({ orderBy: { id: "asc" } });
  await set("sampled", { retentionDays: 0 });
  await eraseLiveText(services);

  const tables = await prisma.$queryRaw<
    { name: string }[]
  >`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public'`;
  for (const { name } of tables)
    expect(JSON.stringify(await prisma.$queryRawUnsafe(`SELECT t::text FROM "${name}" t`)), name).not.toMatch(
      /zebra|7a65627261/i,
    );
  expect(await prisma.call.findMany({ orderBy: { id: "asc" } })).toEqual(before);
  expect(await getRun(services, open.id)).toMatchObject({
    verdict: "failed",
    cause: open.cause,
    output: null,
  });
  expect((await getRunDetail(services, judged.id)).run.calls).toEqual(judged.calls);
  const kept = await prisma.reviewItem.findMany({ where: { projectId }, orderBy: { id: "asc" } });
  expect([items.length, kept]).toMatchObject([3, [{ outcome: null }, { outcome: "bad" }]]);
  for (const { id } of kept)
    expect((await getItem(services, admin.actor, id)).comments).toMatchObject([{ text: "Look" }]);
  expect(await prisma.run.count({ where: { pattern: { not: null } } })).toBe(6);
  expect(server.errors).toEqual([]);
});
