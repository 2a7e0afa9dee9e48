import { randomUUID } from "node:crypto";
import { giveWay } from "@crosscheck/db/embedded/give-way";
import { outlastOutages } from "@crosscheck/db/outlast-outages";
import { inPreparedTransaction } from "@crosscheck/db/statements";
import { keepQueueing } from "../batches/queue-batch";
import { keepCallsAlive } from "../ledger/admissions";
import { interruptLostCalls } from "../ledger/live-calls";
import { accountForLostRuns } from "../live/account-for-lost-runs";
import { eraseLiveText } from "../live/erase-live-text";
import { loadPriceBook } from "../models/prices";
import { groupCommit } from "../platform/group-commit";
import type { Notice } from "../platform/notices";
import { announceWorker, countLiveWorkers } from "../platform/presence";
import { type Job, leaseSeconds } from "../platform/queue";
import type { Services } from "../platform/services";
import { Wakeup } from "../platform/wakeup";
import { bulkOf } from "../runs/event-rows";
import { forgetTraces, keepVerifyingSpans } from "../traces/parcels";
import { watchTraffic } from "../traffic/watch-traffic";
import { startWebhookSender } from "../webhooks/sender";
import { ActiveAttempt } from "./active-attempt";
import { type Assignment, executeAttempt } from "./execute-attempt";
import { requeueRestored, sumEndedBatches } from "./housekeeping";
import { JobFetcher } from "./job-fetcher";
import {
  type Committed,
  commitBatches,
  heldLeases,
  type LeasedBatch,
  leaseAttempts,
  sameLease,
} from "./leases";
import { ProviderPlaces } from "./provider-places";

/** How often the queue is looked at when no notice comes, which is how a lapsed lease is found. */
const pollMilliseconds = 2000;

/** Runs queued attempts, with at most `concurrency` calls in flight for each provider. */
export class Worker {
  readonly #id = randomUUID();
  readonly #services: Services;
  readonly #concurrency: number;
  readonly #commit: Assignment["commit"];
  readonly #places: ProviderPlaces;
  readonly #active = new Map<Job, ActiveAttempt>();
  readonly #fetcher: JobFetcher;
  /** Those whose runs have ended here since the last heartbeat. */
  readonly #batches = new Set<string>();
  readonly #wakeup = new Wakeup();
  #outOfTime = false;
  #stopping = false;
  #loop = Promise.resolve();
  #beats = Promise.resolve();
  #heartbeat: NodeJS.Timeout | undefined;
  #stopWebhookSender: (() => Promise<void>) | undefined;
  #stopWatching: (() => Promise<void>) | undefined;
  #stopQueueing: (() => Promise<void>) | undefined;
  #stopVerifyingSpans: (() => Promise<void>) | undefined;
  #unsubscribe: (() => void) | undefined;

  constructor(services: Services, concurrency: number) {
    this.#services = services;
    this.#concurrency = concurrency;
    this.#places = new ProviderPlaces(concurrency, () => this.#wakeup.notify());
    this.#fetcher = new JobFetcher(services.queues.attempts, concurrency, this.#places, this.#active);
    // A reply that was paid for waits for the database to come back.
    const patience = { givesUp: () => this.#outOfTime, onOutage: services.onError };
    const commit = async (batches: LeasedBatch[]): Promise<Committed[]> => {
      await giveWay(services.database);
      return outlastOutages(() => commitBatches(services, batches), patience);
    };
    // A call holds its place while its start is stored, so starts do not share the slower commit of results.
    const [starts, results] = [groupCommit(commit, bulkOf), groupCommit(commit, bulkOf)];
    this.#commit = (batch) => (batch.request ? starts : results)(batch);
  }

  async start(): Promise<void> {
    const { database, queues, notices, onError } = this.#services;
    // Only one process can hold an embedded database, so what is taken was taken by a dead one.
    if (database.mode === "embedded") {
      await queues.attempts.reclaim();
      await database.prisma.worker.deleteMany();
      await database.prisma.reading.deleteMany({ where: { reply: null } });
    }
    await requeueRestored(this.#services);
    this.#unsubscribe = notices.subscribe((notice) => this.#hear(notice));
    await this.#beat();
    notices.publish({ type: "worker", id: this.#id });
    this.#heartbeat = setInterval(
      () => {
        const batches = [...this.#batches];
        this.#batches.clear();
        const beat = this.#beat()
          .then(() => this.#services.queues.supervise())
          .then(() => sumEndedBatches(this.#services, batches))
          .then(() => eraseLiveText(this.#services))
          .then(() => forgetTraces(this.#services))
          .then(() => accountForLostRuns(this.#services))
          .catch(onError);
        this.#beats = this.#beats.then(() => beat);
      },
      (leaseSeconds * 1000) / 3,
    );
    this.#loop = this.#work();
    this.#stopWebhookSender = startWebhookSender(this.#services);
    this.#stopWatching = watchTraffic(this.#services);
    this.#stopQueueing = keepQueueing(this.#services);
    this.#stopVerifyingSpans = keepVerifyingSpans(this.#services);
  }

  /** Hands its attempts back, to be resumed by the next worker. Calls in flight get this long to end by themselves. */
  async stop(graceMilliseconds = 0): Promise<void> {
    this.#stopping = true;
    this.#wakeup.notify();
    const late = setTimeout(() => {
      this.#outOfTime = true;
      for (const attempt of this.#active.values()) attempt.suspend();
    }, graceMilliseconds);
    for (const attempt of this.#active.values()) attempt.drain();
    await Promise.all([this.#loop, this.#stopQueueing?.(), this.#stopVerifyingSpans?.()]);
    await Promise.all([...this.#active.values()].map(({ done }) => done));
    clearTimeout(late);
    await Promise.all([this.#stopWebhookSender?.(), this.#stopWatching?.()]);
    clearInterval(this.#heartbeat);
    await this.#beats;
    this.#unsubscribe?.();
    await this.#fetcher.report();
    await this.#services.database.prisma.worker.deleteMany({ where: { id: this.#id } });
  }

  async #work(): Promise<void> {
    while (!this.#stopping) {
      await this.#takeJobs().catch(this.#services.onError);
      await this.#wakeup.wait(pollMilliseconds);
    }
  }

  /** Takes many attempts in one statement. Each then runs on its own, so a slow one holds up no other. */
  async #takeJobs(): Promise<void> {
    const { database, providers, notices } = this.#services;
    const jobs = await this.#fetcher.take();
    if (jobs.length === 0) return;
    const priceOf = await loadPriceBook(this.#services);
    const leased = await inPreparedTransaction(database, (tx) => leaseAttempts(tx, jobs));
    for (const job of jobs) if (!leased.some((taken) => taken.job === job)) this.#fetcher.done(job);
    if (leased.length < jobs.length) this.#wakeup.notify();
    for (const taken of leased) {
      const attempt = new ActiveAttempt(notices, taken.job);
      const openModel = this.#places.around(providers.open, attempt);
      this.#active.set(taken.job, attempt);
      if (this.#stopping) attempt.drain();
      attempt.done = this.#execute({ ...taken, priceOf, openModel, attempt, commit: this.#commit });
      // Whoever watches the run answers this, which starts its live text.
      notices.publish({ type: "changed", runId: taken.job.runId });
    }
  }

  async #execute(assignment: Assignment): Promise<void> {
    const { job, attempt } = assignment;
    try {
      if (await executeAttempt(this.#services, assignment)) this.#fetcher.done(job);
      else await this.#services.queues.attempts.giveBack([job]);
    } catch (error) {
      // The job's lease lapses and it comes again, which gives a database in trouble time to recover.
      this.#services.onError(error);
    }
    attempt.reply.stop();
    this.#active.delete(job);
    if (assignment.batchId) this.#batches.add(assignment.batchId);
    this.#wakeup.notify();
  }

  #hear(notice: Notice): void {
    if (notice.type === "worker" && notice.id !== this.#id) this.#fetcher.alone = false;
    if (notice.type === "queued" || notice.type === "reconnected") {
      this.#fetcher.expectJobs();
      this.#wakeup.notify();
    }
    if (notice.type !== "cancelled" && notice.type !== "watched") return;
    for (const [job, attempt] of this.#active) {
      if (job.runId !== notice.runId) continue;
      if (notice.type === "cancelled") attempt.suspend();
      else attempt.reply.watch();
    }
  }

  async #beat(): Promise<void> {
    const { database, queues } = this.#services;
    await announceWorker(database, this.#id, this.#concurrency);
    await interruptLostCalls(database);
    this.#fetcher.alone = (await countLiveWorkers(database)) === 1;
    this.#fetcher.expectJobs();
    await this.#fetcher.report();
    for (const attempt of this.#fetcher.surplus()) attempt.suspend();
    const jobs = [...this.#active.keys()];
    if (jobs.length === 0) return;
    await queues.attempts.keep(jobs);
    const held = await inPreparedTransaction(database, async (tx) => {
      const leases = await heldLeases(tx, jobs);
      await keepCallsAlive(tx, leases);
      return leases;
    });
    for (const job of jobs)
      if (!held.some((lease) => sameLease(lease, job))) this.#active.get(job)?.suspend();
  }
}
