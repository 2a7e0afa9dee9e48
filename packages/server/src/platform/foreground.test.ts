import { afterEach, expect, it, vi } from "vitest";
import { Foreground } from "./foreground";

afterEach(() => vi.useRealTimers());

it("holds background work until the last request ends, however it ends, and never for long", async () => {
  vi.useFakeTimers();
  const foreground = new Foreground();
  const lasting = (time) => new Promise((_, reject) => setTimeout(reject, time));
  const waited = async (...requests) => {
    const start = Date.now();
    for (const time of requests) foreground.serve(() => lasting(time)).catch(() => {});
    const waiting = foreground.giveWay().then(() => Date.now() - start);
    await vi.runAllTimersAsync();
    return waiting;
  };
  expect([await waited(), await waited(10, 40), await waited(60_000)]).toEqual([0, 40, 250]);
});
