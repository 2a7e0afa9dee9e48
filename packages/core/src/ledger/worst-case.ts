import Big from "big.js";
import type { ChatRequest, ModelInfo } from "../models/model";
import { byteLength } from "../text/format";
import type { Amount } from "./budget";
import { costOf, type Price, ratesFor } from "./price";

/** Room for what a chat template adds around the messages, and to explain tools or a schema. */
const templateTokens = { request: 128, message: 16, tools: 512 };

/** How long a call that is priced by the hour may take under a money budget: 2 minutes, and 4 tokens a second. */
export function allowedMilliseconds({ maxOutputTokens }: Pick<ChatRequest, "maxOutputTokens">): number {
  return 120_000 + 250 * maxOutputTokens;
}

/**
 * The most that a request can use. No token is shorter than a byte, so the prompt's size bounds its count
 * under every tokenizer. This is only ever set aside, and never booked.
 */
export function worstCaseOf(request: ChatRequest, info: ModelInfo, price: Price | null): Amount {
  const { messages, tools, schema, maxOutputTokens: outputTokens } = request;
  const shape = schema ?? request.settings?.json;
  const described = tools || shape ? templateTokens.tools + byteLength(JSON.stringify([tools, shape])) : 0;
  const prompt = messages.reduce(
    (sum, { role: _, content, ...rest }) =>
      sum + templateTokens.message + byteLength(content) + byteLength(JSON.stringify(rest)),
    templateTokens.request + described,
  );
  return worstCaseFor(Math.min(prompt, info.contextTokens ?? prompt), outputTokens, price);
}

export function worstCaseFor(inputTokens: number, outputTokens: number, price: Price | null): Amount {
  const usd = costOf(
    { inputTokens, outputTokens },
    dearest(price, inputTokens),
    allowedMilliseconds({ maxOutputTokens: outputTokens }),
  );
  return { usd: usd ?? "0", tokens: inputTokens + outputTokens };
}

function dearest(price: Price | null, inputTokens: number): Price | null {
  if (!price || "perHour" in price) return price;
  const reachable = { ...price, tiers: price.tiers?.filter(({ above }) => inputTokens > above) };
  const highest = (side: "input" | "output"): string =>
    ratesFor(reachable, side).reduce((most, rate) => (new Big(rate).gt(most) ? rate : most));
  return { inputPerMillion: highest("input"), outputPerMillion: highest("output") };
}
