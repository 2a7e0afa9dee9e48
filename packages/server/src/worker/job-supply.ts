import type { Job, Queue } from "../platform/queue";
import type { ActiveAttempt } from "./active-attempt";
import { capacity, intake, type Load, Pace } from "./intake";
import type { ProviderPlaces } from "./provider-places";

/** Keeps a worker in work: takes jobs from the queue as it has a use for them, and reports those that are done. */
export class JobSupply {
  readonly #queue: Queue;
  readonly #concurrency: number;
  readonly #places: ProviderPlaces;
  readonly #active: ReadonlyMap<Job, ActiveAttempt>;
  readonly #pace = new Pace();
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
    const wanted = intake(this.#load());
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
    this.#pace.add();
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
      runsPerSecond: this.#pace.perSecond(),
    };
  }
}
