import Big from "big.js";
import { type ChatReply, type ChatRequest, type Model, unknownUsage } from "../models/model";
import { ModelError } from "../models/model-error";
import { modelLineage } from "../models/model-lineage";
import { nothing } from "./budget";
import type { Reservation } from "./budget-guard";
import { BudgetError } from "./budget-guard";
import { type CallContext, suspend } from "./call-context";
import { type CallEnd, type CallEvent, type Calling, type CallStart, chargeOf } from "./call-events";
import { costOf, hourWritesIn, isFree } from "./price";
import { readStream, type Watch } from "./read-stream";
import { allowedMilliseconds } from "./worst-case";

type Outcome = Omit<CallEnd, "number" | "costUsd" | "durationMs">;

const over = new Error("The call is over.");

/** Makes one request between its `call-started` and its `call-ended`. */
export async function* callOnce(
  context: CallContext,
  model: Model,
  request: ChatRequest,
  call: CallStart,
  reservation: Reservation | undefined,
  watch?: Watch,
): Calling<ChatReply> {
  const { clock, signal } = context;
  // Ends the request when the consumer walks away from the pipeline in mid-reply, or its time is up.
  const stop = new AbortController();
  const follow = (): void => stop.abort(signal.reason);
  signal.addEventListener("abort", follow);
  let charge = { booked: nothing, held: call.worstCase ?? nothing };
  try {
    yield { type: "call-started", call };
    if (reservation?.capsMoney) limitTime(context, request, call, stop);
    const began = clock.now();
    const end = (outcome: Outcome, statedUsd?: number): CallEvent => {
      const durationMs = Math.max(0, Math.round(clock.now() - began));
      const costUsd =
        costOf({ ...outcome.usage, ...hourWritesIn(outcome.rawUsage) }, call.price, durationMs) ??
        (statedUsd === undefined ? null : new Big(statedUsd).toFixed());
      const ended = { number: call.number, ...outcome, costUsd, durationMs };
      charge = chargeOf(call, ended);
      return { type: "call-ended", call: ended };
    };
    let reply: ChatReply;
    try {
      if (signal.aborted) follow();
      reply = yield* readStream(model.chat(request, stop.signal), call.number, () => stop.abort(over), watch);
    } catch (error) {
      yield end(failure(error, signal));
      throw error;
    }
    const { usage, rawUsage, stopReason } = reply;
    const error = stopReason ? `Stopped because ${stopReason}` : null;
    const ended = end({ status: error ? "cancelled" : "completed", usage, rawUsage, error }, reply.statedUsd);
    if (reply.model && modelLineage(reply.model).base !== modelLineage(call.model).base)
      yield { type: "answered-as", model: call.model, name: reply.model };
    yield ended;
    return reply;
  } finally {
    // With a reason of its own, since making the default one costs a stack trace.
    stop.abort(over);
    signal.removeEventListener("abort", follow);
    reservation?.settle?.(charge);
  }
}

function failure(error: unknown, signal: AbortSignal): Outcome {
  const unknown = { usage: unknownUsage, rawUsage: null };
  if (signal.aborted)
    return { status: signal.reason === suspend ? "interrupted" : "cancelled", ...unknown, error: null };
  if (!(error instanceof ModelError))
    return { status: "failed", ...unknown, error: error instanceof Error ? error.message : String(error) };
  const { usage, rawUsage, message, refused } = error;
  return { status: "failed", usage, rawUsage, error: message, ...(refused && { refused }) };
}

/** Time has no limit of its own, as tokens have, so a budget can hold only if the call is ended. */
function limitTime(
  { clock }: CallContext,
  request: ChatRequest,
  { price, model }: CallStart,
  stop: AbortController,
): void {
  if (!price || !("perHour" in price) || isFree(price)) return;
  const allowed = allowedMilliseconds(request);
  const message = `The call to ${model} was ended after the ${Math.round(allowed / 60_000)} minutes that the budget had set aside for it. More tokens per reply set more time aside.`;
  // Early by the time that ending a request may take.
  void clock.sleep(allowed - 1000, stop.signal).then(() => stop.abort(new BudgetError(message)));
}
