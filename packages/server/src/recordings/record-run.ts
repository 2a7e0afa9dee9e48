import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { asClientReported, withGivenCall } from "@crosscheck/core/run/client-calls";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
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
import { checkHistory } from "./check-history";
import { earnOlderPass } from "./earn-older-pass";
import type { RecordedRun } from "./recorded-run";
import { recordedRunSchema } from "./recorded-run";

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
  const { spec, caseId, batchId, place } = request;
  requireValidOptions(request, services.verifiers);
  const history = earnOlderPass(spec, request.events, services.verifiers);
  checkHistory(spec, history);
  const idempotency = idempotencyOf(key, request);
  const earlier = await findRepeat(prisma, "run", actor, idempotency);
  if (earlier) return { id: earlier };
  const { id: projectId } = await findProject(prisma, request.projectId);
  const priceOf = await loadPriceBook(services);
  const events = await withGivenCall(spec, await asClientReported(history, priceOf), priceOf);

  const storing = prisma.$transaction(async (tx) => {
    if (batchId && !(place && caseId !== null))
      throw new InputError("A run in a batch needs its case and its place.");
    const placed =
      batchId &&
      place &&
      (await placeInBatch(tx, actor, batchId, { ...place, caseId: caseId ?? "", producer: spec.producer }));
    const row = runRow(actor, { spec, caseId, projectId, purpose, ...placed, ...idempotency });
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
    const rival = await findRepeat(prisma, "run", actor, idempotency);
    if (!rival) throw error;
    return { id: rival, entered: 0 };
  });
  if (entered > 0) services.notices.publish({ type: "entered" });
  services.notices.publish({ type: "changed", runId: id });
  return { id };
}

/** The server runs these checks when the run is sent back or checked again. */
function requireValidOptions({ spec, events }: RecordedRun, verifiers: Registry): void {
  const plans = [spec.plan, ...events.flatMap((event) => (event.type === "planned" ? event.plan : []))];
  for (const { verifier, options } of plans.flatMap(({ checks }) => checks))
    if (verifiers.find(({ id }) => id === verifier)?.options.safeParse(options).success === false)
      throw new InputError(`The ${verifier} check's options are not valid.`);
}
