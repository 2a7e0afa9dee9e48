import { callModel } from "@crosscheck/core/ledger/call-model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { expect, it } from "vitest";
import { BackOff } from "./back-off";
import { sendJson } from "./testing/local-server";
import { serveApi } from "./testing/serve-api";

const busy = (retryAfterMs) => new ModelError("busy", "Slow down.", { retryable: true, retryAfterMs });

/** Time jumps to the next sleeper's end once all else has come to rest. */
function virtualClock() {
  let now = 0;
  const sleepers = [];
  const step = () => {
    const next = sleepers.sort((a, b) => a.at - b.at).shift();
    now = next.at;
    next.wake();
  };
  const sleep = (time) =>
    new Promise((wake) => {
      sleepers.push({ at: now + time, wake });
      setImmediate(step);
    });
  return { now: () => now, sleep };
}

async function ask(model, clock, content) {
  const context = {
    clock,
    signal: new AbortController().signal,
    state: { calls: [] },
    priceOf: async () => null,
  };
  const request = { messages: [{ role: "user", content }], maxOutputTokens: 10 };
  for await (const _ of callModel(context, model, {}, request));
}

/** 400 requests, 16 at a time, to an endpoint that fails with whatever `refusal` gives. */
async function batch(refusal) {
  const clock = virtualClock();
  const refusedAt = [];
  const model = new BackOff(clock).around({
    info: { id: "lab/m", contextTokens: null },
    async *chat({ messages }) {
      const error = refusal(clock.now(), messages[0].content);
      await clock.sleep(error ? 50 : 200);
      if (error) throw refusedAt.push(clock.now()) && error;
      yield { channel: "text", text: "Yes" };
      return { usage: {} };
    },
  });
  const tasks = Array.from({ length: 400 }, (_, index) => String(index));
  const lost = [];
  const work = async () => {
    for (let task = tasks.shift(); task; task = tasks.shift())
      await ask(model, clock, task).catch(() => lost.push({ task, at: clock.now() }));
  };
  await Promise.all(Array.from({ length: 16 }, work));
  return { lost, refusedAt, took: clock.now() };
}

it.each([25_000, 300_000])("loses nothing to %i ms of 429 without Retry-After", async (outage) => {
  const { lost, refusedAt, took } = await batch((now) => now >= 1000 && now < 1000 + outage && busy(null));
  expect(lost).toEqual([]);
  // Those in flight, and then one for each pause.
  expect(refusedAt.length).toBeLessThanOrEqual(16 + 6 + outage / 30_000);
  expect(took).toBeLessThan(outage + 40_000);
});

it("loses nothing under a steady limit of 20 requests a minute", async () => {
  const taken = [];
  const { lost } = await batch((now) =>
    taken.filter((at) => at > now - 60_000).length >= 20 ? busy(null) : void taken.push(now),
  );
  expect(lost).toEqual([]);
});

it("sends nothing before the time that the provider names", async () => {
  const { lost, refusedAt } = await batch((now) => now < 90_000 && busy(90_000 - now));
  expect([lost, Math.max(...refusedAt)]).toEqual([[], 50]);
});

it("does not let one request that is always refused hold up the rest", async () => {
  const { lost, took } = await batch((_, task) => task === "3" && busy(null));
  expect(lost).toMatchObject([{ task: "3" }]);
  expect(took).toBeLessThan(11 * 60_000);
});

it.each([
  ["after ten minutes without a call taken", null, 600_000, 700_000],
  ["at once when asked to wait an hour", 3_600_000, 0, 100],
])("gives up %s", async (_, retryAfterMs, from, to) => {
  const { lost } = await batch(() => busy(retryAfterMs));
  expect(lost).toHaveLength(400);
  expect(lost[0].at).toSatisfy((at) => at >= from && at < to);
});

it("pauses an endpoint for a rate limit, and not for a spent quota", async () => {
  const codes = ["insufficient_quota", "rate_limit_exceeded"];
  const api = await serveApi("openai", {
    chat: (_request, _body, response) => sendJson(response, 429, { error: { code: codes.shift() } }),
  });
  const model = await api.open();
  await expect(ask(model, virtualClock(), "Hi")).rejects.toThrow("out of credit");
  expect(api.sent).toHaveLength(1);
  const stream = model.chat({ messages: [], maxOutputTokens: 1 }, new AbortController().signal);
  await expect(stream.next()).rejects.toMatchObject({ kind: "busy", paused: true });
  const stop = new AbortController();
  const waiting = (await api.open("other")).admit(stop.signal);
  stop.abort(new Error("Cancelled"));
  await expect(waiting).rejects.toThrow("Cancelled");
});
