import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { eventually } from "../testing/test-server";
import { storedPlannerCache } from "./stored-planner-cache";

let server: StaffedServer;
beforeAll(async () => {
  server = await staffedServer({});
});
afterAll(async () => {
  expect(server.errors).toEqual([]);
  await server.close();
});

const { signal } = new AbortController();

/** Gives `take` for a new batch. Each use stands for another worker. */
async function newBatch() {
  const { id } = await server.call("POST", "batches", { cases: [{ task: "Hello", output: "Hi" }] });
  return (question = "q", own = signal) => storedPlannerCache(server.services, id).take(question, own);
}

it("gives one of many the turn, and the others its reply, whatever that holds", async () => {
  const take = await newBatch();
  const takers = Array.from({ length: 6 }, () => take());
  const reply = "\0\uD800";
  await (await Promise.race(takers)).settle(reply);
  const turns = await Promise.all(takers);
  expect(turns.filter((turn) => turn.reply === reply)).toHaveLength(5);
  expect(await take()).toEqual({ reply });
});

it("shares an empty reply, and none between questions or batches", async () => {
  const [take, takeElsewhere] = [await newBatch(), await newBatch()];
  await (await take()).settle("");
  expect(await take()).toEqual({ reply: "" });
  for (const turn of [await take("other"), await takeElsewhere()]) await turn.settle(null);
});

it("passes the turn on when no reply came", async () => {
  const take = await newBatch();
  const first = await take();
  const waiting = take();
  await first.settle(null);
  await (await waiting).settle("second");
  expect(await take()).toEqual({ reply: "second" });
});

it("lets the turn of a dead worker lapse, which cannot then end the next one's", async () => {
  const { prisma } = server.services.database;
  const take = await newBatch();
  const dead = await take();
  const waiting = take();
  await prisma.reading.updateMany({ where: { reply: null }, data: { heldUntil: new Date(0) } });
  const next = await waiting;
  await dead.settle(null);
  expect(await prisma.reading.count({ where: { reply: null } })).toBe(1);
  await next.settle("next");
  expect(await take()).toEqual({ reply: "next" });
});

it("keeps a turn for as long as its call lasts", async () => {
  const { prisma } = server.services.database;
  const take = await newBatch();
  const intervals = vi.spyOn(globalThis, "setInterval");
  const turn = await take();
  const [beat] = intervals.mock.lastCall;
  intervals.mockRestore();
  await prisma.reading.updateMany({ where: { reply: null }, data: { heldUntil: new Date(0) } });
  beat();
  await eventually(() =>
    prisma.reading.findFirst({ where: { reply: null, heldUntil: { gt: new Date(0) } } }),
  );
  await turn.settle("late");
});

it("stops waiting when its run is stopped", async () => {
  const take = await newBatch();
  const turn = await take();
  const stop = new AbortController();
  const waiting = take("q", stop.signal);
  stop.abort("stopped");
  await expect(waiting).rejects.toBe("stopped");
  await turn.settle(null);
});
