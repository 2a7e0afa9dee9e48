import { randomUUID } from "node:crypto";
import { outlastOutages } from "@crosscheck/db/outlast-outages";
import { inPreparedTransaction } from "@crosscheck/db/statements";
import { keepQueueing } from "../batches/keep-queueing";
import { keepCallsAlive } from "../ledger/admissions";
import { interruptLostCalls } from "../ledger/live-calls";
import { loadPriceBook } from "../models/prices";
import { Alarm } from "../platform/alarm";
import type { Notice } from "../platform/notices";
import { announceWorker, countLiveWorkers } from "../platform/presence";
import { type Job, leaseSeconds } from "../platform/queue";
import type { Services } from "../platform/services";
import { bulkOf } from "../runs/event-rows";
import { startCourier } from "../webhooks/courier";
import { ActiveAttempt } from "./active-attempt";
import { type Assignment, executeAttempt } from "./execute-attempt";
import { groupCommit } from "./group-commit";
import { JobSupply } from "./job-supply";
import { claimAttempts, commitBatches, heldLeases, type LeasedBatch, sameLease } from "./leases";
import { ProviderPlaces } from "./provider-places";
import { requeueRestored } from "./requeue-restored";
import { sumEndedBatches } from "./sum-ended-batches";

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
  readonly #supply: JobSupply;
  /** Those whose runs have ended here since the last heartbeat. */
  readonly #batches = new Set<string>();
  readonly #alarm = new Alarm();
  #outOfTime = false;
  #stopping = false;
  #loop = Promise.resolve();
  #beats = Promise.resolve();
  #heartbeat: NodeJS.Timeout | undefined;
  #stopCourier: (() => Promise<void>) | undefined;
  #stopQueueing: (() => Promise<void>) | undefined;
  #unsubscribe: (() => void) | undefined;

  constructor(services: Services, concurrency: number) {
    this.#services = services;
    this.#concurrency = concurrency;
    this.#places = new ProviderPlaces(concurrency, () => this.#alarm.ring());
    this.#supply = new JobSupply(services.queues.attempts, concurrency, this.#places, this.#active);
    // A reply that was paid for waits for the database to come back.
    const patience = { givesUp: () => this.#outOfTime, onOutage: services.onError };
    this.#commit = groupCommit(
      (batches: LeasedBatch[]) => outlastOutages(() => commitBatches(services, batches), patience),
      bulkOf,
    );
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
          .catch(onError);
        this.#beats = this.#beats.then(() => beat);
      },
      (leaseSeconds * 1000) / 3,
    );
    this.#loop = this.#work();
    this.#stopCourier = startCourier(this.#services);
    this.#stopQueueing = keepQueueing(this.#services);
  }

  /** Hands its attempts back, to be resumed by the next worker. Calls in flight get this long to end by themselves. */
  async stop(graceMilliseconds = 0): Promise<void> {
    this.#stopping = true;
    this.#alarm.ring();
    const late = setTimeout(() => {
      this.#outOfTime = true;
      for (const attempt of this.#active.values()) attempt.suspend();
    }, graceMilliseconds);
    for (const attempt of this.#active.values()) attempt.drain();
    await Promise.all([this.#loop, this.#stopQueueing?.()]);
    await Promise.all([...this.#active.values()].map(({ done }) => done));
    clearTimeout(late);
    await this.#stopCourier?.();
    clearInterval(this.#heartbeat);
    await this.#beats;
    this.#unsubscribe?.();
    await this.#supply.report();
    await this.#services.database.prisma.worker.deleteMany({ where: { id: this.#id } });
  }

  async #work(): Promise<void> {
    while (!this.#stopping) {
      await this.#claim().catch(this.#services.onError);
      await this.#alarm.wait(pollMilliseconds);
    }
  }

  /** Takes many attempts with one claim. Each then runs on its own, so a slow one holds up no other. */
  async #claim(): Promise<void> {
    const { database, providers, notices } = this.#services;
    const jobs = await this.#supply.take();
    if (jobs.length === 0) return;
    const priceOf = await loadPriceBook(this.#services);
    const claimed = await inPreparedTransaction(database, (tx) => claimAttempts(tx, jobs));
    for (const job of jobs) if (!claimed.some((claim) => claim.job === job)) this.#supply.done(job);
    if (claimed.length < jobs.length) this.#alarm.ring();
    for (const claim of claimed) {
      const attempt = new ActiveAttempt(notices, claim.job);
      const openModel = this.#places.around(providers.open, attempt);
      this.#active.set(claim.job, attempt);
      if (this.#stopping) attempt.drain();
      attempt.done = this.#execute({ ...claim, priceOf, openModel, attempt, commit: this.#commit });
      // Whoever watches the run answers this, which starts its live text.
      notices.publish({ type: "changed", runId: claim.job.runId });
    }
  }

  async #execute(assignment: Assignment): Promise<void> {
    const { job, attempt } = assignment;
    try {
      if (await executeAttempt(this.#services, assignment)) this.#supply.done(job);
      else await this.#services.queues.attempts.giveBack([job]);
    } catch (error) {
      // The job's lease lapses and it comes again, which gives a database in trouble time to recover.
      this.#services.onError(error);
    }
    attempt.reply.stop();
    this.#active.delete(job);
    if (assignment.batchId) this.#batches.add(assignment.batchId);
    this.#alarm.ring();
  }

  #hear(notice: Notice): void {
    if (notice.type === "worker" && notice.id !== this.#id) this.#supply.alone = false;
    if (notice.type === "queued" || notice.type === "reconnected") {
      this.#supply.expectJobs();
      this.#alarm.ring();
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
    this.#supply.alone = (await countLiveWorkers(database)) === 1;
    this.#supply.expectJobs();
    await this.#supply.report();
    for (const attempt of this.#supply.surplus()) attempt.suspend();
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
