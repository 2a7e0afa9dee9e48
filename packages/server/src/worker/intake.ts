import { modelGroup } from "@crosscheck/providers/call-queue";

/** How a worker stands when it looks at the queue. */
export interface Load {
  concurrency: number;
  /** The priority of each attempt that it has taken. */
  held: number[];
  /** Those of them that wait because an endpoint is at its limit. */
  heldUp: number;
  /** It is the only worker, and calls a server that loads one model after another. */
  groupsModels: boolean;
  runsPerSecond: number;
}

/** For each of its places, how many runs a worker lets wait for an endpoint while it takes up others. */
const heldUpPerPlace = 2;
/** Quick runs are taken ahead, to share the cost of a claim. Other workers miss no more work than this. */
const ahead = { seconds: 0.4, runs: 200 };

/** How many attempts a worker has a use for. */
export function capacity({ concurrency, heldUp, groupsModels, runsPerSecond }: Load): number {
  const extra = Math.max(
    Math.min(heldUp, heldUpPerPlace * concurrency),
    Math.min(Math.floor(runsPerSecond * ahead.seconds), ahead.runs),
    groupsModels ? modelGroup : 0,
  );
  return concurrency + extra;
}

/** The jobs to take now. With `above`, only those of a higher priority, which must not wait for the rest to end. */
export function intake(load: Load): { count: number; above?: number } | null {
  const { concurrency, held } = load;
  const most = capacity(load);
  if (most - held.length >= Math.max(1, (most - concurrency) / 2)) return { count: most - held.length };
  // When none waits in line, the next place that is free goes to the queue's first anyway.
  if (held.length <= concurrency) return null;
  for (const above of [...new Set(held)].sort((a, b) => a - b)) {
    const count = most - held.filter((priority) => priority > above).length;
    if (above < 0 && count > 0) return { count, above };
  }
  return null;
}

const paceSeconds = 2;

/** Counts the runs that ended in the last moments. */
export class Pace {
  #ends: number[] = [];

  add(): void {
    this.#ends.push(performance.now());
  }

  perSecond(): number {
    const since = performance.now() - paceSeconds * 1000;
    this.#ends = this.#ends.filter((end) => end > since);
    return this.#ends.length / paceSeconds;
  }
}
