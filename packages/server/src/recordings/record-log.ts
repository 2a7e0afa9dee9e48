import { costOf, priceSchema } from "@crosscheck/core/ledger/price";
import { countSchema, modelIdSchema, usageSchema } from "@crosscheck/core/models/model";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { bookLiveCalls, type LiveCall } from "../ledger/live-calls";
import { loadPriceBook } from "../models/prices";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";
import { findProject } from "../team/projects";
import { loggedSchema } from "./recorded-run";

const requestSchema = z.object({
  projectId: z.uuid(),
  calls: z
    .array(
      loggedSchema.extend({
        model: modelIdSchema,
        usage: usageSchema.extend({ hourCacheWriteTokens: countSchema.nullable() }),
        /** The list price at its time, as the client knows it. */
        price: priceSchema.nullable(),
      }),
    )
    .max(1000),
  /** The ids of the turns that the client could record. */
  turns: z.array(loggedSchema.shape.id).max(1000),
});

export type LogPart = z.infer<typeof requestSchema>;

export interface LogPartAnswer {
  /** How many of the calls were new. */
  booked: number;
  /** Those of the turns that are runs already. */
  knownTurns: string[];
}

/** Books the calls in a part of an agent's log, each once, whoever sends it. The turns' runs book nothing. */
export async function recordLog(services: Services, actor: Actor, input: LogPart): Promise<LogPartAnswer> {
  requireRole(actor, "member", "record runs");
  const { prisma } = services.database;
  const request = parseInput(requestSchema, input);
  const { id: projectId } = await findProject(prisma, request.projectId);
  const priceOf = await loadPriceBook(services);
  const calls: LiveCall[] = [];
  for (const { id, time, model, usage: counts, price: listed } of request.calls) {
    const price = (await priceOf({ id: model }, time)) ?? listed;
    const { hourCacheWriteTokens: hour, ...usage } = counts;
    const costUsd = costOf({ ...usage, hourCacheWriteTokens: hour ?? 0 }, price);
    // Where pricing the call later looks for them.
    const rawUsage = hour ? { ephemeral_1h_input_tokens: hour } : null;
    calls.push({
      ...{ projectId, personId: actor.id, externalId: `log:${id}`, startedAt: new Date(time) },
      ...{ role: "producer", stage: "produce", source: "client", model, price },
      end: { status: "completed", usage, rawUsage, costUsd, durationMs: null, error: null },
    });
  }
  const bookings = await bookLiveCalls(services.database, calls);
  const known = await prisma.run.findMany({
    where: { externalId: { in: request.turns } },
    select: { externalId: true },
  });
  return {
    booked: bookings.filter(({ type }) => type === "booked").length,
    knownTurns: known.flatMap(({ externalId }) => externalId ?? []),
  };
}
