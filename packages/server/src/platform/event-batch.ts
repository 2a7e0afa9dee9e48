import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { AttemptKey } from "./queue";

export interface EventBatch extends AttemptKey {
  sequence: number;
  events: RunEvent[];
  /** Its calls have their rows in the ledger already. */
  booked?: true;
}

/** What `pick` makes of each event, with its attempt's key. */
export function fromEvents<Part>(
  batches: EventBatch[],
  pick: (event: RunEvent) => Part | false,
): (AttemptKey & Part)[] {
  return batches.flatMap(({ runId, attempt, events }) =>
    events.flatMap((event) => {
      const part = pick(event);
      return part ? { runId, attempt, ...part } : [];
    }),
  );
}
