import { expect, it, onTestFinished, vi } from "vitest";
import { rateLimit } from "./rate-limit";

it("refuses one caller over the limit until the minute is out, and nobody else", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const limit = rateLimit(2);
  const ask = (address) => limit({ var: { address } }, () => null);
  expect([await ask("a"), await ask("a")]).toEqual([null, null]);
  vi.advanceTimersByTime(45_500);
  const refusal = await ask("a");
  expect([refusal.status, refusal.headers.get("retry-after"), await ask("b")]).toEqual([429, "15", null]);
  vi.advanceTimersByTime(14_500);
  expect(await ask("a")).toBeNull();
});
