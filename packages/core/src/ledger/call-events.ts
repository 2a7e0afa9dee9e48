import { type Usage, unknownUsage } from "../models/model";
import { type Amount, nothing } from "./budget";
import type { Call } from "./call";
import { isFree } from "./price";

/** These two are stored in a run's events: add to them, never change them. */
export interface CallStart extends Pick<Call, "number" | "role" | "stage" | "draft" | "model" | "price"> {
  /** By default, the provider. */
  source?: Call["source"];
  /** Whether the model runs on the team's own machines. */
  local?: boolean;
  /** The most that the call can use, which budgets set aside for it. */
  worstCase?: Amount;
}

export interface CallEnd extends Pick<Call, "number" | "costUsd" | "durationMs" | "error"> {
  status: Exclude<Call["status"], "pending">;
  usage: Usage;
  rawUsage: Record<string, unknown> | null;
  /** The provider turned the request down before any work, so its worst case goes back to the budgets. */
  refused?: true;
}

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
