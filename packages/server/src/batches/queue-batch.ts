import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@crosscheck/core/input-error";
import { judgeKey } from "@crosscheck/core/judge/panel";
import type { Budget } from "@crosscheck/core/ledger/budget";
import { checkModels } from "@crosscheck/core/run/open-models";
import { setBudget } from "../ledger/budgets";
import { checkSpending } from "../ledger/check-spending";
import type { Actor } from "../platform/actor";
import type { Idempotency } from "../platform/idempotency";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { type NewBatch, storeBatch } from "./batch-record";
import { fillBatch, runsOf } from "./fill-batch";
import type { Recipe, RunSource } from "./recipe";

export interface BatchOrder {
  batch: Omit<NewBatch, "size" | "producers" | "variants" | "recipe">;
  recipe: Recipe;
  budget?: Budget | null;
}

/** Refuses what cannot be run, before anything is stored. */
export async function checkOrder(
  services: Services,
  { batch, recipe, budget }: BatchOrder,
): Promise<RunSource> {
  const source = await runsOf(services, recipe);
  for (const spec of source.samples) {
    await checkModels(spec, services.providers.open, new AbortController().signal);
    await checkSpending(services, spec, batch.projectId, budget ?? undefined);
  }
  return source;
}

/** Stores a batch and queues its runs. Gives its id. */
export async function placeOrder(
  services: Services,
  actor: Actor,
  { batch, recipe, budget }: BatchOrder,
  source: RunSource,
  idempotency: Idempotency | null,
): Promise<string> {
  const row = {
    ...batch,
    producers: source.producers,
    variants: source.variants,
    size: source.size,
    ...("choices" in recipe && { judge: judgeKey(recipe.choices) }),
    recipe: JSON.stringify(recipe),
  };
  const { id, created } = await services.database.prisma.$transaction(async (tx) => {
    const stored = await storeBatch(tx, actor, row, idempotency);
    if (stored.created && budget) await setBudget(tx, { scope: "batch", id: stored.id }, budget);
    return stored;
  });
  await fillBatch(services, id, { prepared: created ? source : undefined });
  return id;
}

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
