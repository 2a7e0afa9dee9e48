import { readRequest } from "@crosscheck/core/live/exchange";
import { outlastOutages } from "@crosscheck/db/outlast-outages";
import type { Services } from "../platform/services";
import { causeOf, checkLive, type LiveExchange, unverified } from "./check-live";
import type { LiveRun } from "./live-run";
import { storeLiveRuns } from "./store-live-runs";

/** In characters of text that wait. Past the first, runs keep no text. Past the second, `accountForLostRuns` makes them. */
const most = { toVerify: 32_000_000, toStore: 64_000_000 };

/** What a run takes in memory besides its text. */
const overhead = 4000;

/** An embedded database serves nobody else during a transaction, so each stores little. */
const oneCommit = { runs: 10, characters: 1_000_000 };

/** Long enough for busy traffic to share commits. */
const lingerMilliseconds = 100;

/**
 * Makes a run of an exchange, or stores one that `checkLive` has verified, once its calls are `settled`. It returns
 * at once and never throws.
 */
export function submitLiveRun(
  services: Services,
  exchange: LiveExchange | LiveRun,
  settled: Promise<boolean> | true = true,
): void {
  try {
    backlogOf(services).add(exchange, settled);
  } catch (error) {
    services.onError(error);
  }
}

/** Resolves once this process has stored the run with that id, or without one all that it has been given. */
export function liveRunsStored(services: Services, runId?: string): Promise<unknown> {
  const { pending } = backlogOf(services);
  return Promise.all(runId === undefined ? pending.values() : [pending.get(runId)]);
}

const backlogs = new WeakMap<Services, Backlog>();

function backlogOf(services: Services): Backlog {
  const backlog = backlogs.get(services) ?? new Backlog(services);
  backlogs.set(services, backlog);
  return backlog;
}

interface Unstored {
  run: LiveRun;
  size: number;
  done(): void;
}

class Backlog {
  readonly pending = new Map<string, Promise<void>>();
  readonly #services: Services;
  readonly #unstored: Unstored[] = [];
  #characters = 0;
  /** One at a time, which leaves the other threads to requests that wait for their verdict. */
  #verifying: Promise<unknown> = Promise.resolve();
  #isStoring = false;
  #closedAt = Number.POSITIVE_INFINITY;

  constructor(services: Services) {
    this.#services = services;
    services.beforeClose(() => {
      this.#closedAt = performance.now();
      return Promise.all(this.pending.values());
    });
  }

  get #isOutOfTime(): boolean {
    return performance.now() - this.#closedAt > 5000;
  }

  add(given: LiveExchange | LiveRun, settled: Promise<boolean> | true): void {
    const { runId } = given;
    if (this.#characters > most.toStore) return;
    const entry = "spec" in given ? given : this.#admit(given);
    const size =
      overhead + JSON.stringify("spec" in entry ? entry.spec : [entry.messages, entry.answer]).length;
    this.#characters += size;
    const stored = this.#verify(entry)
      .then(async (run) => {
        if (await settled) await new Promise<void>((done) => this.#store({ run, size, done }));
      })
      .catch(this.#services.onError)
      .finally(() => {
        this.#characters -= size;
        this.pending.delete(runId);
      });
    this.pending.set(runId, stored);
  }

  /** Keeps only the text, since pictures are most of some requests. */
  #admit(exchange: LiveExchange): LiveExchange | LiveRun {
    if (this.#characters > most.toVerify)
      return unverified(this.#services, exchange, "Answers came faster than the server could check them.");
    try {
      return { ...exchange, messages: readRequest(exchange.messages) };
    } catch (error) {
      return unverified(this.#services, exchange, causeOf(this.#services, error));
    }
  }

  async #verify(entry: LiveExchange | LiveRun): Promise<LiveRun> {
    if ("spec" in entry) return entry;
    const checked = this.#verifying.then(() =>
      this.#isOutOfTime
        ? unverified(this.#services, entry, "The server was stopped before its turn came.")
        : checkLive(this.#services, entry),
    );
    this.#verifying = checked.then(
      () => {},
      () => {},
    );
    return checked;
  }

  #store(entry: Unstored): void {
    this.#unstored.push(entry);
    if (this.#isStoring) return;
    this.#isStoring = true;
    setTimeout(async () => {
      while (this.#unstored.length > 0) await this.#commit(this.#nextGroup());
      this.#isStoring = false;
    }, lingerMilliseconds);
  }

  #nextGroup(): Unstored[] {
    let characters = 0;
    const full = this.#unstored.findIndex(({ size }, index) => {
      characters += size;
      return index >= oneCommit.runs || (index > 0 && characters > oneCommit.characters);
    });
    return this.#unstored.splice(0, full < 0 ? oneCommit.runs : full);
  }

  async #commit(group: Unstored[]): Promise<void> {
    const { onError } = this.#services;
    const runs = group.map(({ run }) => run);
    try {
      await outlastOutages(() => storeLiveRuns(this.#services, runs), {
        givesUp: () => this.#isOutOfTime,
        onOutage: onError,
      });
    } catch (error) {
      // Alone, so that a bad one takes no other with it.
      if (group.length > 1) for (const one of group) await this.#commit([one]);
      else onError(error);
    }
    for (const { done } of group) done();
  }
}
