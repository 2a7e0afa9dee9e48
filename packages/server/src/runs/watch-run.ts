import type { Actor } from "../platform/actor";
import { followNotices, type LiveText } from "../platform/notices";
import type { Services } from "../platform/services";

export type RunUpdate = { type: "changed" } | ({ type: "text" } & LiveText);

/** Says when a run has changed and passes on the reply being written, until the signal aborts. */
export async function* watchRun(
  { notices }: Services,
  actor: Actor,
  runId: string,
  signal: AbortSignal,
): AsyncGenerator<RunUpdate> {
  const ofRun = followNotices(
    notices,
    actor.id,
    signal,
    (notice) => (notice.type === "changed" || notice.type === "text") && notice.runId === runId,
  );
  for await (const heard of ofRun) {
    yield* heard.filter((notice) => notice.type === "text");
    if (heard.every((notice) => notice.type === "text")) continue;
    // Whichever worker has the run by now streams its text only once it has heard of a watcher.
    notices.publish({ type: "watched", runId });
    yield { type: "changed" };
  }
}
