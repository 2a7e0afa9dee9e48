import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { StoredRun } from "@crosscheck/server/runs/get-run";
import { eventually } from "@crosscheck/server/testing/test-server";
import { expect, onTestFinished } from "vitest";
import { openSite, type Site, type SiteOptions } from "../bench/rig/site";
import { batchOf, pair, taskOf, untilEnded } from "../bench/rig/workload";
import { findBreaches } from "./find-breaches";
import { startWitness, type Witness } from "./witness";

/** A site with its own provider, for the current test to do harm to. */
export interface Ordeal {
  site: Site;
  witness: Witness;
  /** Gives the batch's id. */
  startBatch(size: number): Promise<string>;
  /** Sends one run until it is accepted, under one idempotency key, as a careful client would. Gives its id. */
  submitRun(body?: object): Promise<string>;
  /** Waits until the provider has seen this many more requests. */
  requests(count: number): Promise<void>;
  /** Waits until every worker has been through a whole heartbeat, which the start of its next one shows. */
  heartbeat(): Promise<void>;
  /** Waits for all accepted work, and fails the test unless every promise has been kept. Gives the batch. */
  settle(): Promise<Batch>;
}

export async function startOrdeal(options: Omit<SiteOptions, "ollamaUrl">): Promise<Ordeal> {
  const witness = await startWitness();
  onTestFinished(() => witness.close());
  const site = await openSite({ ...options, ollamaUrl: witness.url });
  onTestFinished(() => site.close());
  const singles: Promise<string>[] = [];
  let batch = { id: "", size: 0 };

  async function submit(shop: number, body: object = { ...pair, task: taskOf(shop) }): Promise<string> {
    const send = () => site.send("/api/v1/runs", body, { headers: { "idempotency-key": `shop ${shop}` } });
    const run = await eventually(() =>
      send()
        .then((response) => response.json() as Promise<StoredRun>)
        .catch(() => null),
    );
    return run.id;
  }

  return {
    site,
    witness,
    async startBatch(size) {
      batch = await site.json<Batch>("/api/v1/batches", batchOf(size));
      return batch.id;
    },
    submitRun(body) {
      const id = submit(batch.size + singles.length, body);
      singles.push(id);
      return id;
    },
    async requests(count) {
      const wanted = witness.seen.length + count;
      await eventually(() => witness.seen.length >= wanted);
    },
    heartbeat: () =>
      site.withDatabase(async ({ pool }) => {
        for (let beat = 0; beat < 2; beat++) {
          const { rows } = await pool.query("SELECT now()::text AS since");
          const allSeen = 'SELECT FROM worker HAVING min("seenAt") > $1';
          await eventually(async () => (await pool.query(allSeen, [rows[0].since])).rowCount);
        }
      }),
    async settle() {
      const ended = await untilEnded(site, batch.id, 200);
      for (const id of await Promise.all(singles))
        await eventually(
          async () => (await site.json<StoredRun>(`/api/v1/runs/${id}`)).status === "finished",
        );
      await site.withDatabase(async (database) => {
        expect(await findBreaches(database, witness.seen)).toEqual([]);
        expect(await database.prisma.run.count()).toBe(batch.size + singles.length);
        const { _count, _sum } = await database.prisma.call.aggregate({
          where: { batchId: batch.id },
          _count: true,
          _sum: { inputTokens: true, outputTokens: true },
        });
        expect(ended.usage).toMatchObject({ calls: _count, ..._sum });
      });
      return ended;
    },
  };
}
