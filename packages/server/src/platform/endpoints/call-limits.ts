import type { Database } from "@crosscheck/db/database";
import { outlastOutages } from "@crosscheck/db/outlast-outages";
import { onAbort } from "@crosscheck/providers/on-abort";
import { type LockSession, lockSession } from "./lock-session";

type Release = () => void;

export interface CallLimits {
  /** Waits for one of the endpoint's places, first come first served. Throws the signal's reason. */
  admit(endpoint: string, signal: AbortSignal): Promise<Release>;
  close(): Promise<void>;
}

interface Line {
  /** The name of its locks. */
  name: string;
  /** Settles when all who wait here have been served or have left. */
  last: Promise<unknown>;
  /** The numbers of the places that this process holds. */
  held: Set<number>;
  wake(): void;
  /** Only the process that holds the turn looks for a place, so that a busy one cannot keep them all. */
  turn: LockSession | null;
}

/** How soon a place that another process freed, or a raised limit, is noticed. */
const lookAgainMs = 50;
const turnLock = -1;

/** Holds each endpoint to its limit across all the processes on a database. */
export function createCallLimits(
  database: Database,
  limitOf: (endpoint: string) => Promise<number | null>,
): CallLimits {
  const session = (): LockSession | null => (database.mode === "postgres" ? lockSession(database) : null);
  const places = session();
  const lines = new Map<string, Line>();

  function lineOf(endpoint: string): Line {
    const line = lines.get(endpoint) ?? {
      name: `crosscheck endpoint ${endpoint}`,
      last: Promise.resolve(),
      held: new Set(),
      wake() {},
      turn: session(),
    };
    lines.set(endpoint, line);
    return line;
  }

  async function tryPlace(line: Line, limit: number): Promise<Release | null> {
    if (line.held.size >= limit) return null;
    const free = Array.from({ length: limit }, (_, number) => number).filter(
      (number) => !line.held.has(number),
    );
    const place = places ? await places.takeAny(line.name, free) : (free[0] ?? null);
    if (place === null) return null;
    line.held.add(place);
    let released = false;
    return () => {
      if (released) return;
      released = true;
      void places?.free(line.name, place);
      line.held.delete(place);
      line.wake();
    };
  }

  async function waitForPlace(endpoint: string, line: Line, signal: AbortSignal): Promise<Release> {
    signal.throwIfAborted();
    await line.turn?.take(line.name, turnLock);
    try {
      for (;;) {
        signal.throwIfAborted();
        const limit = await limitOf(endpoint);
        const release = limit === null ? () => {} : await tryPlace(line, limit);
        if (release) return release;
        await new Promise<void>((resolve) => {
          line.wake = resolve;
          setTimeout(resolve, lookAgainMs);
        });
      }
    } finally {
      void line.turn?.free(line.name, turnLock);
    }
  }

  return {
    async admit(endpoint, signal) {
      const limit = await limitOf(endpoint);
      signal.throwIfAborted();
      if (limit === null) return () => {};
      const line = lineOf(endpoint);
      const place = line.last.then(() =>
        outlastOutages(() => waitForPlace(endpoint, line, signal), { givesUp: () => signal.aborted }),
      );
      line.last = place.catch(() => {});
      return new Promise((resolve, reject) => {
        const unlisten = onAbort(signal, () => reject(signal.reason));
        place.then((release) => (signal.aborted ? release() : resolve(release)), reject).finally(unlisten);
      });
    },
    async close() {
      await Promise.all([places?.close(), ...[...lines.values()].map(({ turn }) => turn?.close())]);
    },
  };
}
