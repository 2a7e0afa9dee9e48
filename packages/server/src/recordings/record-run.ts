import { InputError } from "@crosscheck/core/input-error";
import { costOf, hourWritesIn } from "@crosscheck/core/ledger/price";
import type { PriceBook } from "@crosscheck/core/ledger/price-book";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import { maskRun } from "@crosscheck/providers/secrets/mask-case";
import type { z } from "zod";
import { placeInBatch } from "../batches/recorded-batch";
import { loadPriceBook } from "../models/prices";
import { type Actor, requireRole } from "../platform/actor";
import { findRepeat, idempotencyOf } from "../platform/idempotency";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { appendEvents } from "../runs/append-events";
import { runRow } from "../runs/queue-runs";
import { findProject } from "../team/projects";
import { checkHistory, checkPlans } from "./check-history";
import { recordedRunSchema } from "./recorded-run";
import { upgradeRecording } from "./upgrade-recording";

/** Stores a run that the command line finished, as a worker would have: it joins the ledger and the review queue. */
export async function recordRun(
  services: Services,
  actor: Actor,
  input: z.input<typeof recordedRunSchema>,
  key: string | null,
  purpose: "work" | "audit" = "work",
): Promise<{ id: string }> {
  requireRole(actor, "member", "record runs");
  const { prisma } = services.database;
  const request = parseInput(recordedRunSchema, input);
  const { caseId, batchId, place, logged } = request;
  checkPlans(request, services.verifiers);
  const upgraded = await upgradeRecording(request, services.verifiers);
  checkHistory(upgraded.spec, upgraded.events);
  const { spec, events: history } = await maskRun(upgraded);
  const idempotency = idempotencyOf(key, request);
  const findEarlier = async (): Promise<string | null> =>
    (logged &&
      (await prisma.run.findUnique({ where: { externalId: logged.id }, select: { id: true } }))?.id) ||
    findRepeat(prisma, "run", actor, idempotency);
  const earlier = await findEarlier();
  if (earlier) return { id: earlier };
  const { id: projectId } = await findProject(prisma, request.projectId);
  const events = await asClientReported(history, await loadPriceBook(services));

  const storing = prisma.$transaction(async (tx) => {
    if (batchId && !(place && caseId !== null))
      throw new InputError("A run in a batch needs its case and its place.");
    const placed =
      batchId &&
      place &&
      (await placeInBatch(tx, actor, batchId, {
        ...place,
        caseId: caseId ?? "",
        producer: spec.producer,
        variant: spec.variant,
      }));
    const turn = logged && { externalId: logged.id, createdAt: new Date(Math.min(logged.time, Date.now())) };
    const row = runRow(actor, { spec, caseId, projectId, purpose, ...turn, ...placed, ...idempotency });
    const { count } = await tx.run.createMany({ data: [{ ...row, recorded: true }], skipDuplicates: true });
    if (count === 0) throw new Refusal(409, "A request with that Idempotency-Key has just been stored.");
    await tx.attempt.createMany({ data: [{ runId: row.id, number: 1, startedAt: row.createdAt }] });
    return {
      id: row.id,
      entered: await appendEvents(services, tx, [{ runId: row.id, attempt: 1, sequence: 0, events }]),
    };
  });
  const { id, entered } = await storing.catch(async (error) => {
    // The same request, sent at the same moment, may have taken the key or the place in the batch.
    const rival = await findEarlier();
    if (!rival) throw error;
    return { id: rival, entered: 0 };
  });
  if (entered > 0) services.notices.publish({ type: "entered" });
  services.notices.publish({ type: "changed", runId: id });
  return { id };
}

/**
 * The events of one attempt that was run elsewhere, fit for the ledger: each call is labelled as the client's
 * word, and its cost is worked out here, at the team's price or else at the one that the client applied.
 */
async function asClientReported(events: RunEvent[], priceOf: PriceBook): Promise<RunEvent[]> {
  const prices = new Map<number, Awaited<ReturnType<PriceBook>>>();
  const marked: RunEvent[] = [];
  for (const event of events) {
    if (event.type === "call-started") {
      const { worstCase: _, ...call } = event.call;
      const price = (await priceOf({ id: call.model })) ?? call.price;
      prices.set(call.number, price);
      marked.push({ ...event, call: { ...call, source: "client", price } });
    } else if (event.type === "call-ended") {
      const { number, usage, durationMs } = event.call;
      const costUsd = costOf(
        { ...usage, ...hourWritesIn(event.call.rawUsage) },
        prices.get(number) ?? null,
        durationMs,
      );
      marked.push({ ...event, call: { ...event.call, costUsd } });
    } else marked.push(event);
  }
  return marked;
}
