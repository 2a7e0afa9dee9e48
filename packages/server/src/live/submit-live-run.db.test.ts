import { beforeAll, expect, test } from "vitest";
import { getRun } from "../runs/get-run";
import { listRuns } from "../runs/list-runs";
import { getOverview } from "../runs/overview";
import { type TestServer, type TestUser, testServer } from "../testing/test-server";
import { checkLive, checkLiveRepair, type LiveExchange } from "./check-live";
import { liveRunsStored, submitLiveRun } from "./submit-live-run";
import { bookedExchange } from "./testing/booked-exchange";

let server: TestServer;
let member: TestUser;

beforeAll(async () => {
  server = await testServer("http://127.0.0.1:9");
  member = await server.addUser("member");
  return () => server.services.close();
});

const booked = (given: Parameters<typeof bookedExchange>[2]): Promise<LiveExchange> =>
  bookedExchange(server.services, member.actor, given);

async function stored(exchange: Parameters<typeof submitLiveRun>[1]): ReturnType<typeof getRun> {
  submitLiveRun(server.services, exchange);
  await liveRunsStored(server.services, exchange.runId);
  expect(server.errors).toEqual([]);
  return getRun(server.services, exchange.runId);
}

const itemsOf = (runId: string): Promise<number> =>
  server.services.database.prisma.reviewItem.count({ where: { runId } });

test("a failure is a live run with its one call, in the queue and off the overview", async () => {
  const exchange = await booked({ user: "List 3 birds.", answer: "1. Wren\n2. Robin", tags: { a: "b" } });
  const run = await stored(exchange);
  expect(run).toMatchObject({
    live: true,
    verdict: "failed",
    cause: "item-count",
    producer: "openai/gpt-4o",
  });
  expect(run.calls).toMatchObject([{ id: exchange.call.id, number: 1, inputTokens: 10 }]);
  expect(await itemsOf(run.id)).toBe(1);
  const overview = await getOverview(server.services, 1);
  expect([overview.verdicts.failed, overview.usage.calls]).toEqual([0, 1]);
  expect((await listRuns(server.services, { live: "true" })).items).toMatchObject([
    { id: run.id, live: true },
  ]);
  expect((await listRuns(server.services, { live: "false" })).items).toEqual([]);
  expect((await stored(exchange)).calls).toHaveLength(1);
});

test("an unchecked run stays out of the queue, and keeps neither keys nor pictures", async () => {
  const key = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
  const picture = { type: "image_url", image_url: { url: "data:image/png;base64,AAAABBBB" } };
  const run = await stored(
    await booked({ user: [{ type: "text", text: `Is ${key} on this?` }, picture], answer: `Yes, ${key}.` }),
  );
  expect(run).toMatchObject({ cause: "unchecked", task: "Is [masked] on this?", output: "Yes, [masked]." });
  expect(JSON.stringify(run)).not.toMatch(/ghp_|AAAABBBB/);
  expect(await itemsOf(run.id)).toBe(0);
});

test("what cannot be read is a run that says so", async () => {
  const run = await stored(await booked({ user: "", answer: "Hi", messages: [{ role: "narrator" }] }));
  expect(run).toMatchObject({ verdict: "inconclusive", cause: "unverified", output: null });
  expect(run.reason).toContain("Not verified. Message 1 needs a role");
  expect([run.calls.length, await itemsOf(run.id)]).toEqual([1, 0]);
});

test("a backlog that is full keeps the calls and names what it did not verify", async () => {
  const messages = [{ role: "user", content: "Hi" }];
  const exchanges = [
    await booked({ user: "", answer: "Hi", messages, json: {} }),
    await booked({ user: "Hi", answer: "Hi" }),
  ];
  const [first, second] = exchanges as [LiveExchange, LiveExchange];
  const checked = await checkLive(server.services, first);
  // The size is read when it is submitted, so nothing this large is stored.
  checked.spec.system = "x".repeat(33_000_000);
  submitLiveRun(server.services, checked);
  checked.spec.system = undefined;
  expect((await stored(second)).reason).toBe(
    "Not verified. Answers came faster than the server could check them.",
  );
});

test.each([
  ["1. Wren\n2. Robin\n3. Crow", "passed", 2],
  [null, "failed", 1],
])("a repair that answers %j is stored with both calls", async (answer, verdict, draft) => {
  const first = await checkLive(server.services, await booked({ user: "List 3 birds.", answer: "1. Wren" }));
  expect(first.repairRequest).toContain("Your work was checked and is wrong");
  const { call } = await booked({ user: "", answer: "" });
  const run = await stored(await checkLiveRepair(server.services, first, { answer, stop: "finished", call }));
  expect(run).toMatchObject({ verdict, draft, usage: { inputTokens: 20 } });
  expect(run.calls.map(({ number }) => number)).toEqual([1, 2]);
});
