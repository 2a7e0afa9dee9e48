import { setTimeout as sleep } from "node:timers/promises";
import type { Price } from "@crosscheck/core/ledger/price";
import { worstCaseFor } from "@crosscheck/core/ledger/worst-case";
import { isLocalUrl } from "@crosscheck/providers/is-local-url";
import type { Bytes } from "@crosscheck/providers/passthrough/frames";
import { callWriter } from "../ledger/call-writer";
import type { OpenCall } from "../ledger/live-calls";
import { loadPriceBook } from "../models/prices";
import { kept } from "../platform/kept";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import type { Passage } from "./read-passage";

const priceBook = kept(["prices", "endpoints"], loadPriceBook);

/** What is set aside for a reply whose request sets no limit, and the most for one that does. */
const outputTokens = { unlimited: 4096, most: 1_000_000 };
/** What a template adds, and the most that is set aside for an encoded picture or document. */
const inputTokens = { template: 128, file: 50_000 };
const waiting = { againMilliseconds: 100, mostMilliseconds: 30_000 };

/** Commits the call's row, once it fits its project's budget. Throws a `Refusal`, or the signal's reason. */
export async function bookCall(
  services: Services,
  { endpoint, format, request, fields, model, owner }: Passage,
  stage: "produce" | "repair",
  signal: AbortSignal,
): Promise<{ id: string; price: Price | null }> {
  const price = await (await priceBook(services))({ id: model });
  const output = Math.min(format.outputLimit(fields) ?? outputTokens.unlimited, outputTokens.most);
  const call: OpenCall = {
    ...{ ...owner, role: "producer", stage, model, price },
    local: isLocalUrl(endpoint.url) && !endpoint.vendor && !/[:-]cloud$/.test(model),
    worstCase: worstCaseFor(mostInput(request.body), output, price),
    traceParent: /^\w\w-([\da-f]{32}-[\da-f]{16})-/.exec(`${request.headers.traceparent}`)?.[1],
  };
  const deadline = performance.now() + waiting.mostMilliseconds;
  while (performance.now() < deadline) {
    signal.throwIfAborted();
    const booking = await callWriter(services).open(call);
    if (booking.type === "booked") return { id: booking.id, price };
    // Not 429, which every client tries again.
    if (booking.type === "stop") throw new Refusal(402, booking.message);
    await sleep(waiting.againMilliseconds);
  }
  throw new Refusal(
    429,
    "The rest of the project's monthly budget is set aside for calls that are under way.",
    5,
  );
}

/** No token is shorter than a byte. */
function mostInput(body: Bytes): number {
  const files = body.length > inputTokens.file ? (body.match(/(?<![\w+/])[\w+/]{200,}/g) ?? []) : [];
  const excess = files.reduce((sum, { length }) => sum + Math.max(0, length - inputTokens.file), 0);
  return inputTokens.template + body.length - excess;
}
