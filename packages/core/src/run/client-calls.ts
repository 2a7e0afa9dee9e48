import { costOf } from "../ledger/price";
import type { PriceBook } from "../ledger/price-book";
import { readGivenUsage } from "../ledger/read-given-usage";
import { unknownUsage } from "../models/model";
import type { RunEvent } from "./run-event";
import type { RunSpec } from "./run-spec";

/** Stands for the maker of a given output that names none. */
const unnamedModel = "client/unnamed";

/** The call that made a given output, as far as its case tells. None when the case gives no count. */
export async function givenCall(
  { given, producer, spending }: RunSpec,
  priceOf: PriceBook,
): Promise<RunEvent[]> {
  const usage = given?.rawUsage ? readGivenUsage(given.rawUsage) : { ...unknownUsage, ...given?.usage };
  if (spending?.usageBooked || (usage.inputTokens ?? usage.outputTokens) === null) return [];
  const model = producer ?? unnamedModel;
  const end = {
    status: "completed",
    usage,
    rawUsage: given?.rawUsage ?? null,
    costUsd: null,
    durationMs: null,
    error: null,
  } as const;
  return asClientReported(
    [
      {
        type: "call-started",
        call: { number: 1, role: "producer", stage: "produce", draft: 1, model, price: null },
      },
      { type: "call-ended", call: { number: 1, ...end } },
    ],
    priceOf,
  );
}

/** A history with the call that made its given output in first place, so that its own calls move up. */
export async function withGivenCall(
  spec: RunSpec,
  events: RunEvent[],
  priceOf: PriceBook,
): Promise<RunEvent[]> {
  const given = await givenCall(spec, priceOf);
  if (given.length === 0) return events;
  const later = <Call extends { number: number }>(call: Call): Call => ({ ...call, number: call.number + 1 });
  return [
    ...given,
    ...events.map((event) => {
      if (event.type === "call-started") return { ...event, call: later(event.call) };
      return event.type === "call-ended" ? { ...event, call: later(event.call) } : event;
    }),
  ];
}

/**
 * The events of one attempt that was run elsewhere, fit for the ledger: each call is labelled as the client's
 * word, and its cost is worked out here, at the team's price or else at the one that the client applied.
 */
export async function asClientReported(events: RunEvent[], priceOf: PriceBook): Promise<RunEvent[]> {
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
      const costUsd = costOf(usage, prices.get(number) ?? null, durationMs);
      marked.push({ ...event, call: { ...event.call, costUsd } });
    } else marked.push(event);
  }
  return marked;
}
