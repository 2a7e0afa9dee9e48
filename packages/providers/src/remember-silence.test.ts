import { expect, it, onTestFinished, vi } from "vitest";
import { rememberSilence } from "./remember-silence";

it("waits out a silent host once, and notices its return", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const host = { reachable: false, delay: 3000 };
  // biome-ignore lint/plugin: the timers are fake.
  const later = (value) => new Promise((resolve) => setTimeout(resolve, host.delay, value));
  const provider = rememberSilence({
    health: () => later({ reachable: host.reachable, problem: "No answer" }),
    list: () => later([]),
  });
  const after = async (milliseconds, promise) => {
    let outcome = "waiting";
    promise
      .catch((error) => error.message)
      .then((value) => {
        outcome = value;
      });
    await vi.advanceTimersByTimeAsync(milliseconds);
    return outcome;
  };

  expect(await after(2999, provider.health())).toBe("waiting");
  await vi.advanceTimersByTimeAsync(1);
  expect(await after(300, provider.list())).toBe("No answer");

  Object.assign(host, { reachable: true, delay: 1000 });
  expect(await after(1000, provider.health())).toMatchObject({ reachable: false });
  expect(await after(1000, provider.list())).toEqual([]);
});
