import { z } from "zod";
import { type ChatDelta, countSchema, modelIdSchema, unknownUsage, usageSchema } from "../models/model";
import { type Amount, amountSchema, nothing } from "./budget";
import { type Call, callSchema, sourceSchema } from "./call";
import { isFree, priceSchema } from "./price";

const callStartSchema = callSchema.pick({ role: true, stage: true }).extend({
  number: countSchema,
  draft: countSchema,
  model: modelIdSchema,
  price: priceSchema.nullable(),
  /** By default, the provider. */
  source: sourceSchema.optional(),
  /** Whether the model runs on the team's own machines. */
  local: z.boolean().optional(),
  /** The most that the call can use, which budgets set aside for it. */
  worstCase: amountSchema.optional(),
});

const callEndSchema = callSchema.pick({ costUsd: true, error: true }).extend({
  number: countSchema,
  status: callSchema.shape.status.exclude(["pending"]),
  usage: usageSchema,
  rawUsage: z.record(z.string(), z.unknown()).nullable(),
  durationMs: countSchema.nullable(),
  /** The provider turned the request down before any work, so its worst case goes back to the budgets. */
  refused: z.literal(true).optional(),
});

/** These are stored among a run's events: add to them, never change them. */
export const callEventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("call-started"), call: callStartSchema }),
  z.object({ type: z.literal("call-ended"), call: callEndSchema }),
  /** A reply said that it came from another model, `name`, than the one that was asked for. */
  z.object({ type: z.literal("answered-as"), model: z.string(), name: z.string() }),
]);

export type CallStart = z.infer<typeof callStartSchema>;
export type CallEnd = z.infer<typeof callEndSchema>;
export type CallEvent = z.infer<typeof callEventSchema>;

/** A piece of a reply on its way. It is shown and not stored. */
export interface TextEvent extends ChatDelta {
  type: "text";
  call: number;
}

/** Work that may call models: it yields what happens in each call, and returns its result. */
export type Calling<Result> = AsyncGenerator<CallEvent | TextEvent, Result>;

export function startedCall({ worstCase: _, local: __, source = "provider", ...start }: CallStart): Call {
  const costUsd = isFree(start.price) ? "0" : null;
  return { ...start, source, status: "pending", ...unknownUsage, costUsd, durationMs: null, error: null };
}

export function endedCall(call: Call, { status, usage, costUsd, durationMs, error }: CallEnd): Call {
  return { ...call, status, ...usage, costUsd: costUsd ?? call.costUsd, durationMs, error };
}

/** What a call takes from a budget. */
export interface Charge {
  booked: Amount;
  /** The rest of its worst case, when it may have used more than is known. */
  held: Amount;
}

export function chargeOf({ worstCase = nothing }: CallStart, { usage, costUsd, refused }: CallEnd): Charge {
  const worst = refused ? nothing : worstCase;
  const tokens = (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
  const reported = usage.inputTokens !== null && usage.outputTokens !== null;
  return {
    booked: { usd: costUsd ?? "0", tokens },
    held: {
      usd: costUsd === null ? worst.usd : "0",
      tokens: reported ? 0 : Math.max(0, worst.tokens - tokens),
    },
  };
}
