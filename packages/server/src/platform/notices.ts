import { randomUUID } from "node:crypto";
import type { ChatDelta } from "@crosscheck/core/models/model";
import { openChannel } from "@crosscheck/db/channel";
import type { Database } from "@crosscheck/db/database";

/** A piece of the reply that a call is streaming. At offset 0 it replaces what came before. */
export interface LiveText extends ChatDelta {
  call: number;
  offset: number;
}

/** A hint to look again. The database holds the truth, and a lost notice only costs time. */
export type Notice =
  | { type: "queued" }
  /** Attempts have entered the review queue. */
  | { type: "entered" }
  /** A review item has changed. Null when many may have. */
  | { type: "review"; itemId: string | null }
  /** This person's role, password or keys have changed. */
  | { type: "access"; userId: string }
  | { type: "changed" | "cancelled" | "watched"; runId: string }
  | ({ type: "text"; runId: string } & LiveText)
  /** A turn to ask the planner this question has ended. */
  | { type: "read"; question: string }
  /** An endpoint has been added, changed or removed. */
  | { type: "endpoints" }
  | { type: "projects" | "prices" }
  /** Spans wait to be verified. */
  | { type: "spans" }
  /** A worker has started. */
  | { type: "worker"; id: string }
  | { type: "reconnected" };

/** Reaches every process on the database, this one included. */
export interface Notices {
  publish(notice: Notice): void;
  /** Returns the function that ends the subscription. */
  subscribe(listener: (notice: Notice) => void): () => void;
  close(): Promise<void>;
}

export async function openNotices(database: Database, onError: (error: unknown) => void): Promise<Notices> {
  const listeners = new Set<(notice: Notice) => void>();
  const deliver = (notice: Notice): void => {
    for (const listener of listeners) listener(notice);
  };
  const sender = randomUUID();
  const onMessage = (payload: string): void => {
    try {
      if (!payload.startsWith(sender)) deliver(JSON.parse(payload.slice(sender.length)));
    } catch (error) {
      onError(error);
    }
  };
  const onReconnect = (): void => deliver({ type: "reconnected" });
  const channel =
    database.mode === "postgres" ? await openChannel(database, { onMessage, onReconnect, onError }) : null;
  return {
    publish(notice) {
      deliver(notice);
      channel?.send(sender + JSON.stringify(notice));
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close: async () => channel?.close(),
  };
}

/**
 * Yields the wanted notices that have come since it was last asked. It starts with `reconnected`, since the
 * follower may be behind already. It ends when the user's access changes, so that they are checked anew.
 */
export async function* followNotices(
  notices: Notices,
  userId: string,
  signal: AbortSignal,
  wanted: (notice: Notice) => boolean,
): AsyncGenerator<Notice[]> {
  const heard: Notice[] = [{ type: "reconnected" }];
  let ended = signal.aborted;
  let wake = (): void => {};
  const end = (): void => {
    ended = true;
    unsubscribe();
    wake();
  };
  const unsubscribe = notices.subscribe((notice) => {
    // A follower this far behind is not reading. It catches up by connecting again.
    if ((notice.type === "access" && notice.userId === userId) || heard.length > 10_000) return end();
    if (notice.type === "reconnected" || wanted(notice)) heard.push(notice);
    wake();
  });
  signal.addEventListener("abort", end);
  try {
    while (!ended) {
      if (heard.length > 0) yield heard.splice(0);
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  } finally {
    unsubscribe();
  }
}
