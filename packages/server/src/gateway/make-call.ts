import type { ServerResponse } from "node:http";
import { suspend } from "@crosscheck/core/ledger/call-context";
import { costOf, hourWritesIn } from "@crosscheck/core/ledger/price";
import type { Reply } from "@crosscheck/core/live/exchange";
import { type Fields, listOf } from "@crosscheck/core/parse/loose-json";
import { onAbort } from "@crosscheck/providers/on-abort";
import { type Edit, editJson } from "@crosscheck/providers/passthrough/edit-json";
import { type ReadReply, ReplyReader } from "@crosscheck/providers/passthrough/reply-reader";
import { WireError, wasRefused } from "@crosscheck/providers/wire-error";
import { callWriter } from "../ledger/call-writer";
import type { Services } from "../platform/services";
import { bookCall } from "./book-call";
import type { Relayed } from "./client";
import type { Passage } from "./read-passage";
import { NoReply, type RelayOptions, relay } from "./relay";

export interface CallOptions {
  stage: "produce" | "repair";
  keepsAnswer: boolean;
  signal: AbortSignal;
  /** Where a stream goes as it comes. Without it, it is held. */
  client?: ServerResponse;
}

export interface MadeCall {
  reply: Relayed | NoReply;
  answer: ReadReply["answer"];
  call: Reply["call"];
  /** Whether the call's end has reached the ledger. */
  settled: Promise<boolean>;
}

/** How long a call that its client has left may go on, when only its usage is still to come. */
const usageMilliseconds = 2000;

/** The addresses that have refused a request for usage. */
const withoutUsage = new Set<string>();
/** Not with its value, as in an error about something else that quotes the whole request. */
const namesOption = /stream_options(?!\\?["']: ?\{)/;

/** Where a server refuses what the gateway added to a request, the client's own goes out, as a call of its own. */
export async function makeCall(
  services: Services,
  passage: Passage,
  options: CallOptions,
): Promise<MadeCall> {
  const { endpoint, format, fields } = passage;
  const asking = (!withoutUsage.has(endpoint.url) && format.askForUsage?.(fields)) || null;
  const first = await callOnce(services, passage, options, asking);
  const { reply } = first;
  const isRefused = !(reply instanceof NoReply) && [400, 422].includes(reply.status);
  if (!(asking && isRefused && namesOption.test(reply.frames.join("")))) return first;
  const second = await callOnce(services, passage, options, null);
  if (second.call.end.status === "completed") withoutUsage.add(endpoint.url);
  return second;
}

/** One call: its place at the endpoint, its row, its request and its end. It throws only while it has no row. */
async function callOnce(
  services: Services,
  passage: Passage,
  { stage, keepsAnswer, signal, client }: CallOptions,
  asking: Edit | null,
): Promise<MadeCall> {
  const { endpoint, format } = passage;
  const leave = await services.endpoints.admit(endpoint.name, signal);
  try {
    const { id, price } = await bookCall(services, passage, stage, signal);
    const reader = new ReplyReader(format, endpoint.kind, keepsAnswer);
    const onward = client && { response: client, headers: keepsAnswer ? { "x-crosscheck-run": id } : {} };
    const began = performance.now();
    const reply = signal.aborted
      ? new NoReply(endpoint, "was not asked", true)
      : await exchange(passage, reader, asking, { signal, onward }).catch((error) => {
          if (error instanceof NoReply) return error;
          services.onError(error);
          return new NoReply(endpoint, "gave a reply that could not be passed on", false);
        });
    const { usage, rawUsage, ...read } = reader.finish(reply instanceof NoReply || reply.broken);
    const durationMs = Math.round(performance.now() - began);
    const costUsd = costOf({ ...usage, ...hourWritesIn(rawUsage) }, price, durationMs);
    const end = { usage, rawUsage, durationMs, costUsd, ...outcomeOf(reply, read.failure, signal) };
    const answer = end.status === "completed" ? read.answer : null;
    const awaitsRun = stage === "produce" && answer !== null;
    const settled = callWriter(services).settle({ id, end, responseId: read.id, awaitsRun });
    return { reply, answer, call: { id, price, end }, settled };
  } finally {
    leave();
  }
}

async function exchange(
  { endpoint, format, request, fields }: Passage,
  reader: ReplyReader,
  asking: Edit | null,
  { signal, onward }: Pick<RelayOptions, "signal" | "onward">,
): Promise<Relayed> {
  const stop = new AbortController();
  let lastWait: NodeJS.Timeout | undefined;
  const unlisten = onAbort(signal, () => {
    lastWait = setTimeout(() => stop.abort(), reader.hasStopped ? usageMilliseconds : 0);
  });
  const keeps = (event: Fields): boolean => {
    reader.read(event);
    return !(asking && event.usage && !event.error && listOf(event.choices).length === 0);
  };
  try {
    const body = asking ? editJson(request.body, asking) : request.body;
    const framing = format.framing(fields);
    return await relay(endpoint, { ...request, body }, { signal: stop.signal, framing, keeps, onward });
  } finally {
    unlisten();
    clearTimeout(lastWait);
  }
}

type Outcome = Pick<Reply["call"]["end"], "status" | "error" | "refused">;

/** The ledger outlives live text, so it gets none of the provider's words, which may quote the prompt. */
function outcomeOf(reply: Relayed | NoReply, failure: string | null, signal: AbortSignal): Outcome {
  const isNone = reply instanceof NoReply;
  if (!isNone && reply.status >= 400) {
    const refused = wasRefused(new WireError("status", "", { status: reply.status }));
    return {
      status: "failed",
      error: `The provider answered with status ${reply.status}.`,
      ...(refused && { refused }),
    };
  }
  const error = isNone ? reply.message : failure;
  if (error === null) return { status: "completed", error };
  const refused = isNone && reply.refused && { refused: true as const };
  if (!signal.aborted) return { status: "failed", error, ...refused };
  return { status: signal.reason === suspend ? "interrupted" : "cancelled", error: null, ...refused };
}
