import { expect, it, onTestFinished, vi } from "vitest";
import { rateLimiter } from "./rate-limit";

it("refuses one caller over the limit until the minute is out, and nobody else", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const count = rateLimiter(2);
  const ask = (client) =>
    count(client).then(
      () => null,
      (refusal) => refusal,
    );
  expect([await ask("a"), await ask("a")]).toEqual([null, null]);
  vi.advanceTimersByTime(45_500);
  const refusal = await ask("a");
  expect([refusal.status, refusal.retryAfterSeconds, await ask("b")]).toEqual([429, 15, null]);
  vi.advanceTimersByTime(14_500);
  expect(await ask("a")).toBeNull();
});
