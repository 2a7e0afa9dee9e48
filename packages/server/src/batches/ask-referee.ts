import { InputError } from "@crosscheck/core/input-error";
import { judgeKey } from "@crosscheck/core/judge/panel";
import { rubricName } from "@crosscheck/core/judge/rubric";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { idempotencyOf } from "../platform/idempotency";
import { sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { judgingSchema, resolveJudging } from "../rubrics/resolve-judging";
import { deliveredDrafts } from "./draft-runs";
import { getBatch } from "./get-batch";
import { type BatchOrder, checkOrder, placeOrder } from "./queue-batch";
import { findSides, type sidesSchema } from "./sides";
import { continueBatch } from "./steer-batch";

/**
 * Has one judge score the delivered drafts of both sides by one rubric, which is the only fair way to compare
 * batches that were judged differently. A side that it has scored already is not paid for again.
 */
export async function askReferee(
  services: Services,
  actor: Actor,
  id: string,
  input: z.input<typeof judgingSchema> & z.input<typeof sidesSchema>,
): Promise<void> {
  requireRole(actor, "member", "ask a referee");
  const { prisma } = services.database;
  const judging = await resolveJudging(services, parseInput(judgingSchema, input));
  if (!judging.judge) throw new InputError("Choose the judge that is to be the referee.");
  const name = `Referee ${judgeKey(judging)}${judging.rubric ? `, by ${rubricName(judging.rubric)}` : ""}`;
  const orders = [];
  for (const { batch, producer, variant } of await findSides(prisma, id, input)) {
    const order: BatchOrder = {
      batch: {
        name,
        purpose: "referee",
        sourceId: batch.id,
        projectId: batch.projectId,
        repeats: batch.repeats,
      },
      recipe: {
        kind: "drafts",
        sourceId: batch.id,
        drafts: await deliveredDrafts(prisma, batch, { producer, variant }),
        producers: producer ? [producer] : batch.producers,
        variants: variant ? [variant] : batch.variants,
        suite: null,
        checks: [],
        choices: judging,
        settings: {},
        shippedRubric: true,
      },
    };
    // Both sides are checked before either is paid for.
    orders.push({ order, source: await checkOrder(services, order) });
  }
  for (const { order, source } of orders) {
    const key = `referee ${sha256(JSON.stringify(order))}`;
    const batchId = await placeOrder(services, actor, order, source, idempotencyOf(key, order));
    const { counts } = await getBatch(services, batchId);
    if (counts.pending === 0 && counts.inconclusive > 0)
      await continueBatch(services, actor, batchId, "retry", {});
    if (counts.cancelled > 0) await continueBatch(services, actor, batchId, "resume", {});
    // A comparison shows the referee that was asked last, also when its scores were there already.
    await prisma.batch.updateMany({ where: { id: batchId }, data: { placedAt: new Date() } });
  }
}
