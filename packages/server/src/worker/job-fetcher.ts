import { modelGroup } from "@crosscheck/providers/call-queue";
import type { Job, Queue } from "../platform/queue";
import type { ActiveAttempt } from "./active-attempt";
import type { ProviderPlaces } from "./provider-places";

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
/** Quick runs are taken ahead, to share the cost of a fetch. Other workers miss no more work than this. */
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
export function jobsToFetch(load: Load): { count: number; above?: number } | null {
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

const windowSeconds = 2;

/** Counts the runs that ended in the last moments. */
export class RateMeter {
  #ends: number[] = [];

  add(): void {
    this.#ends.push(performance.now());
  }

  perSecond(): number {
    const since = performance.now() - windowSeconds * 1000;
    this.#ends = this.#ends.filter((end) => end > since);
    return this.#ends.length / windowSeconds;
  }
}

/** Keeps a worker in work: takes jobs from the queue as it has a use for them, and reports those that are done. */
export class JobFetcher {
  readonly #queue: Queue;
  readonly #concurrency: number;
  readonly #places: ProviderPlaces;
  readonly #active: ReadonlyMap<Job, ActiveAttempt>;
  readonly #rate = new RateMeter();
  readonly #done: Job[] = [];
  /** No other worker is alive. */
  alone = false;
  /** The queue had no job above this priority when it was last asked. */
  #noneAbove = Infinity;

  constructor(
    queue: Queue,
    concurrency: number,
    places: ProviderPlaces,
    active: ReadonlyMap<Job, ActiveAttempt>,
  ) {
    this.#queue = queue;
    this.#concurrency = concurrency;
    this.#places = places;
    this.#active = active;
  }

  async take(): Promise<Job[]> {
    const wanted = jobsToFetch(this.#load());
    if (!wanted) return [];
    if (wanted.above === undefined) return this.report().then(() => this.#queue.take(wanted.count));
    if (wanted.above >= this.#noneAbove) return [];
    // Set first, so that jobs which are added meanwhile undo it.
    this.#noneAbove = wanted.above;
    const jobs = await this.#queue.take(wanted.count, wanted.above + 1);
    if (jobs.length === wanted.count) this.expectJobs();
    return jobs;
  }

  expectJobs(): void {
    this.#noneAbove = Infinity;
  }

  /** Attempts that were taken ahead while runs were quick, and that another worker could start sooner. */
  surplus(): ActiveAttempt[] {
    const load = this.#load();
    const lowest = Math.min(...load.held);
    const least = [...this.#active.values()].filter(({ priority }) => priority === lowest);
    return least.slice(capacity(load)).filter(({ stalled }) => stalled);
  }

  done(job: Job): void {
    this.#done.push(job);
    this.#rate.add();
  }

  report(): Promise<void> {
    return this.#queue.finish(this.#done.splice(0));
  }

  #load(): Load {
    return {
      concurrency: this.#concurrency,
      held: [...this.#active.keys()].map(({ priority }) => priority),
      heldUp: this.#places.heldUp,
      groupsModels: this.alone && this.#places.loadsModels,
      runsPerSecond: this.#rate.perSecond(),
    };
  }
}
