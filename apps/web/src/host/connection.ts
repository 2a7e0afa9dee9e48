import { useSyncExternalStore } from "react";
import { api } from "./api";

const listeners = new Set<() => void>();
let lost = false;
let waiting: Promise<boolean> | null = null;

function setLost(now: boolean): void {
  lost = now;
  for (const listener of listeners) listener();
}

function isHealthy(): Promise<boolean> {
  return fetch(api.health.$path(), { cache: "no-store", signal: AbortSignal.timeout(10_000) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

async function pollHealth(): Promise<boolean> {
  let failures = 0;
  while (!(await isHealthy())) {
    // One failure is no outage: leaving the page causes one too.
    if (++failures > 1) setLost(true);
    await new Promise((resolve) => setTimeout(resolve, Math.min(3000, 250 * failures)));
  }
  setLost(false);
  return failures > 0;
}

/** Waits until the server and its database answer, and says whether they had been away. */
export function untilConnected(): Promise<boolean> {
  waiting ??= pollHealth().finally(() => {
    waiting = null;
  });
  return waiting;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useConnectionLost(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => lost,
    () => false,
  );
}
