import { setTimeout as sleep } from "node:timers/promises";
import type { Actor } from "../platform/actor";
import { followNotices } from "../platform/notices";
import type { Services } from "../platform/services";
import { type Counts, getCounts } from "./inbox";

export interface ReviewUpdate extends Counts {
  /** The items that have changed. Null when any may have. */
  itemIds: string[] | null;
}

/** However busy the workers are, a page hears from the queue no more often than this. */
const pauseMilliseconds = 300;

/** Says when the queue has changed, with the sidebar's counts. */
export async function* watchReviews(
  services: Services,
  actor: Actor,
  signal: AbortSignal,
): AsyncGenerator<ReviewUpdate> {
  for await (const notices of followNotices(
    services.notices,
    actor.id,
    signal,
    (notice) => notice.type === "review" || notice.type === "entered",
  )) {
    const ids = notices.flatMap((notice) =>
      notice.type === "entered" ? [] : notice.type === "review" ? notice.itemId : null,
    );
    const known = ids.filter((id) => id !== null);
    yield {
      ...(await getCounts(services, actor)),
      itemIds: known.length < ids.length ? null : [...new Set(known)],
    };
    await sleep(pauseMilliseconds);
  }
}
