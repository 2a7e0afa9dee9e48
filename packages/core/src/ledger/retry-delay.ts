import type { ModelError } from "../models/model-error";

/** The waits before the second and later tries. */
const backoff = [500, 2000, 8000, 30_000];

/** A provider that names a time to come back is limiting its rate, which passes. Others may be down. */
const mostTries = { paused: 30, invited: 5, uninvited: 3 };

/** A longer wait would hold a worker's place. The run ends instead, and can be resumed. */
export const longestRetryWait: number = 5 * 60_000;

/** Counts the failures of one request, and says how long to wait after each. Null to give up. */
export function retryDelays(): (error: ModelError) => number | null {
  const tries = { paused: 0, other: 0 };
  return ({ retryable, retryAfterMs, paused, retries }) => {
    if (retries !== undefined && tries.paused + tries.other >= retries) return null;
    // The endpoint does the waiting. This only lets others go first, in case the request itself is at fault.
    if (paused) return ++tries.paused < mostTries.paused ? Math.min(500 * tries.paused, 2000) : null;
    const most =
      retries === undefined ? mostTries[retryAfterMs === null ? "uninvited" : "invited"] : Infinity;
    if (!retryable || ++tries.other >= most) return null;
    const wait = Math.max(retryAfterMs ?? 0, backoff[Math.min(tries.other, backoff.length) - 1] ?? 0);
    return wait > longestRetryWait ? null : wait;
  };
}
