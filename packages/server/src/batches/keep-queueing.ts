import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@crosscheck/core/input-error";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { fillBatch } from "./fill-batch";

/** Whoever queues a batch stores its next runs well within this time. */
const stalledMilliseconds = 5000;

/** Goes on queueing the batches whose server stopped while it did so. Gives the function that ends this. */
export function keepQueueing(services: Services): () => Promise<void> {
  const { prisma } = services.database;
  const stopping = new AbortController();
  const { signal } = stopping;

  async function fillStalled(idleMilliseconds: number): Promise<void> {
    const stalled = await prisma.$queryRaw<{ id: string }[]>`
      SELECT id::text FROM batch WHERE recipe IS NOT NULL AND "closedAt" IS NULL
        AND "placedAt" <= ${new Date(Date.now() - idleMilliseconds)} ORDER BY id`;
    for (const { id } of stalled) {
      await fillBatch(services, id, { signal }).catch(async (error) => {
        services.onError(error);
        // Such as drafts that have been pruned since. No later try would do better, and Resume names the cause.
        if (error instanceof InputError || error instanceof Refusal)
          await prisma.batch.updateMany({ where: { id }, data: { closedAt: new Date() } });
      });
    }
  }

  const loop = (async () => {
    for (let idle = 0; !signal.aborted; idle = stalledMilliseconds) {
      await fillStalled(idle).catch(services.onError);
      await sleep(stalledMilliseconds, null, { signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return loop;
  };
}
