import type { ChatReply, ChatRequest, Model } from "../models/model";
import { unknownUsage } from "../models/model";
import { ModelError } from "../models/model-error";
import type { CallContext } from "./call-context";
import type { CallEnd, CallEvent, Calling, CallStart } from "./call-events";
import { callOnce } from "./call-once";
import type { Watch } from "./read-stream";
import { retryDelays } from "./retry-delay";
import { worstCaseOf } from "./worst-case";

/** Asks a model, trying again after a passing fault. Every try is a call of its own in the ledger. */
export async function* callModel(
  context: CallContext,
  model: Model,
  purpose: Pick<CallStart, "role" | "stage" | "draft">,
  request: ChatRequest,
  watch?: Watch,
): Calling<ChatReply> {
  const delayAfter = retryDelays();
  for (;;) {
    try {
      return yield* tryCall(context, model, purpose, request, watch);
    } catch (error) {
      const delay = error instanceof ModelError ? delayAfter(error) : null;
      if (delay === null) throw error;
      await context.clock.sleep(delay, context.signal);
    }
  }
}

const tryCall: typeof callModel = async function* (context, model, purpose, request, watch) {
  const { signal, guard } = context;
  signal.throwIfAborted();
  // The endpoint's place comes first, so that no call holds money or counts time while it queues.
  const leave = await model.admit?.(signal);
  try {
    const price = await context.priceOf(model.info);
    const call = {
      number: context.state.calls.length + 1,
      ...purpose,
      model: model.info.id,
      local: model.info.local,
      ...(model.info.takes && { source: "client" as const }),
      price,
      worstCase: worstCaseOf(request, model.info, price),
    };
    const reservation = await guard?.reserve(call, signal);
    return yield* callOnce(context, model, request, call, reservation, watch);
  } finally {
    leave?.();
  }
};

/** Settles the calls that nothing more will be heard of. Their usage is unknown, not zero. */
export function endPendingCalls({ calls }: CallContext["state"], status: CallEnd["status"]): CallEvent[] {
  const unknown = { usage: unknownUsage, rawUsage: null, costUsd: null, durationMs: null, error: null };
  return calls
    .filter((call) => call.status === "pending")
    .map(({ number }) => ({ type: "call-ended", call: { number, status, ...unknown } }));
}
