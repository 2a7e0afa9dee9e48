import { gitStateSchema } from "@crosscheck/core/batches/git-state";
import { budgetSchema } from "@crosscheck/core/ledger/budget";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { Prisma } from "@crosscheck/db/database";
import { z } from "zod";
import { readBudget } from "../ledger/budgets";
import { type Actor, requireRole } from "../platform/actor";
import { findRepeat, idempotencyOf } from "../platform/idempotency";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { findBatch } from "./batch-record";
import { fillBatch } from "./fill-batch";
import { type Batch, getBatch } from "./get-batch";
import { inSlices, results } from "./load-results";
import { type BatchOrder, checkOrder, placeOrder } from "./queue-batch";

export const rerunSchema = z.strictObject({
  budget: budgetSchema.nullish().describe("By default, as much as the first batch had. Null sets none."),
  git: gitStateSchema.nullish().describe("By default, the first batch's."),
});

/**
 * Runs each failed case again as it was specified, in the columns where it failed and with all its repeats.
 * That is a new batch, since a verdict is never changed.
 */
export async function rerunBatch(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof rerunSchema>,
  key: string | null = null,
): Promise<Batch> {
  requireRole(actor, "member", "start batches");
  const { prisma } = services.database;
  const request = parseInput(rerunSchema, input);
  const first = await findBatch(prisma, id);
  const idempotency = idempotencyOf(key, { rerunOf: id, ...request });
  const earlier = await findRepeat(prisma, "batch", actor, idempotency);
  if (earlier) return fillBatch(services, earlier).then(() => getBatch(services, earlier));
  if (first.recorded)
    throw new Refusal(
      409,
      "The batch was run elsewhere, with models that may be only there. Run it again there.",
    );
  const failed = await inSlices<{ id: string }>(
    prisma,
    first,
    (slice) => Prisma.sql`
      SELECT unnest(array_agg(r.id)) AS id FROM ${results} r WHERE ${slice} GROUP BY r.position, r.producer, r.variant
      HAVING bool_or(r.verdict = 'failed'
        AND NOT EXISTS (SELECT FROM draft WHERE "runId" = r.id AND stage = 'given' OFFSET 0))`,
  );
  if (failed.length === 0)
    throw new Refusal(
      409,
      "No case that a producer did in this batch has failed, so there is nothing to run again.",
    );
  const { projectId, suiteId, suiteVersion, judge, repeats } = first;
  const order: BatchOrder = {
    batch: {
      ...{ projectId, suiteId, suiteVersion, judge, repeats, rerunOf: id },
      name: first.rerunOf ? first.name : `${first.name}, failed cases`,
      git: request.git ?? first.git ?? undefined,
    },
    recipe: { kind: "rerun", runIds: failed.map((run) => run.id).sort() },
    budget:
      request.budget === undefined
        ? (await readBudget(prisma, { scope: "batch", id }))?.limit
        : request.budget,
  };
  const source = await checkOrder(services, order);
  return getBatch(services, await placeOrder(services, actor, order, source, idempotency));
}
