import type { Database } from "@crosscheck/db/database";
import { inTransaction } from "@crosscheck/db/in-transaction";
import type { Statements } from "@crosscheck/db/statements";
import { fromPrisma, PgBoss, type QueueOptions } from "pg-boss";

export interface AttemptKey {
  runId: string;
  attempt: number;
}

/** A message for the webhook that is about no one attempt. */
export interface Alert {
  alert: { type: string; text: string; [detail: string]: unknown };
}

export type Job<Data = AttemptKey> = Data & Delivery;

interface Delivery {
  id: string;
  /** Rises each time the job is delivered, so it tells a current owner from an earlier one. */
  lease: number;
  /** 0 for a single run, and lower the larger its batch is. */
  priority: number;
}

/** Delivery is at least once. */
export interface Queue<Data = AttemptKey> {
  /**
   * Commits or rolls back with the transaction. `bulk` is the size of the whole that the attempts are part
   * of. Jobs of a smaller whole are taken first, so a single run never waits behind a batch.
   */
  add(tx: Statements, attempts: Data[], bulk?: number): Promise<void>;
  take(count: number, minPriority?: number): Promise<Job<Data>[]>;
  /** A job that is not kept within `leaseSeconds` goes to another worker. */
  keep(jobs: Delivery[]): Promise<void>;
  finish(jobs: Delivery[]): Promise<void>;
  giveBack(jobs: Delivery[]): Promise<void>;
  /** Gives back every taken job at once. Only for a process that knows that no other worker is alive. */
  reclaim(): Promise<void>;
  /** Removes the waiting jobs of cancelled attempts, which a worker would otherwise take up one by one. */
  sweep(): Promise<void>;
}

export interface Queues {
  /** Attempts to run. */
  attempts: Queue;
  /** What to tell the webhook of. */
  webhooks: Queue<AttemptKey | Alert>;
  /**
   * Has an embedded database look for lapsed leases, which PostgreSQL's queues do by themselves. It is for just
   * after a worker has kept its own, so that none lapses because a backup had the database to itself.
   */
  supervise(): Promise<void>;
  close(): Promise<void>;
}

export const leaseSeconds = 15;

const day = 24 * 3600;

export function openQueues(database: Database, onError: (error: unknown) => void): Promise<Queues> {
  if (database.mode === "embedded") return startQueues(database, onError);
  // Of two processes that start on a new database at once, one would fail to create the queue's schema.
  return inTransaction(database.pool, async (client) => {
    await client.query("SELECT pg_advisory_xact_lock(hashtext('open queues'))");
    return startQueues(database, onError);
  });
}

async function startQueues(database: Database, onError: (error: unknown) => void): Promise<Queues> {
  // How often lapsed leases are looked for. No other worker waits for those of an embedded database.
  const lapseSeconds = database.mode === "embedded" ? 15 : 5;
  const boss = new PgBoss({
    db: { executeSql: (text, values) => database.pool.query(text, values) },
    backend: database.mode === "embedded" ? "pglite" : "postgres",
    supervise: database.mode === "postgres",
    superviseIntervalSeconds: lapseSeconds,
    monitorIntervalSeconds: lapseSeconds,
    // No job waits for another.
    flowIntervalSeconds: 3600,
    schedule: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
  });
  boss.on("error", onError);
  await boss.start();
  let supervisedAt = performance.now();
  return {
    // This queue never gives up on a job or lets it lapse: an attempt is ended by a worker, with a reason.
    attempts: await openQueue(boss, database, "attempts", {
      heartbeatSeconds: leaseSeconds,
      retryLimit: 1_000_000,
      retryDelay: 0,
      expireInSeconds: day - 1,
      retentionSeconds: 3650 * day,
    }),
    webhooks: await openQueue(boss, database, "webhooks", {
      retryLimit: 15,
      retryDelay: 2,
      retryBackoff: true,
      retryDelayMax: 3600,
      expireInSeconds: 60,
    }),
    async supervise() {
      if (database.mode === "postgres" || performance.now() - supervisedAt < lapseSeconds * 1000) return;
      supervisedAt = performance.now();
      await boss.supervise();
    },
    close: () => boss.stop({ close: false }),
  };
}

async function openQueue<Data extends AttemptKey | Alert>(
  boss: PgBoss,
  database: Database,
  name: string,
  options: QueueOptions,
): Promise<Queue<Data>> {
  await boss.createQueue(name, { ...options, deleteAfterSeconds: day });
  const onEach = (action: "touch" | "complete" | "fail") => async (jobs: Delivery[]) => {
    if (jobs.length > 0)
      await boss[action](
        name,
        jobs.map(({ id, lease }) => ({ id, retryCount: lease })),
      );
  };
  return {
    async add(tx, attempts, bulk = attempts.length) {
      // By order of magnitude, so that batches of about one size keep their turn.
      const priority = bulk > 1 ? -Math.ceil(Math.log10(bulk)) : 0;
      await boss.insert(
        name,
        attempts.map((each: AttemptKey | Alert) => ({
          data: { ...("alert" in each ? each : { runId: each.runId, attempt: each.attempt }), priority },
          priority,
        })),
        { db: fromPrisma(tx) },
      );
    },
    async take(batchSize, minPriority) {
      const jobs = await boss.fetch<Data & { priority?: number }>(name, { batchSize, minPriority });
      return jobs.map(({ id, data, retryCount }) => ({
        ...data,
        priority: data.priority ?? 0,
        id,
        lease: retryCount,
      }));
    },
    keep: onEach("touch"),
    finish: onEach("complete"),
    giveBack: onEach("fail"),
    async sweep() {
      await database.pool.query(
        `DELETE FROM pgboss.job j USING attempt a
         WHERE j.name = $1 AND j.state < 'active' AND a.status = 'cancelled'
           AND (a."runId", a.number) = ((j.data->>'runId')::uuid, (j.data->>'attempt')::int)`,
        [name],
      );
    },
    async reclaim() {
      const { rows } = await database.pool.query<{ id: string }>(
        "SELECT id FROM pgboss.job WHERE name = $1 AND state = 'active'",
        [name],
      );
      if (rows.length > 0)
        await boss.fail(
          name,
          rows.map(({ id }) => id),
        );
    },
  };
}
