import { isFree, type Price, priceSchema } from "@crosscheck/core/ledger/price";
import type { PricedModel } from "@crosscheck/core/ledger/price-book";
import type { ModelPrice } from "@pydantic/genai-prices";
import { splitModelId } from "../model-id";

/** A megabyte of data that local runs never need. It fetches nothing unless `updatePrices` is called. */
const load = (): Promise<typeof import("@pydantic/genai-prices")> => import("@pydantic/genai-prices");

/**
 * Who bills for a model of no known endpoint, by its id. The weights of these cannot be had, so none is a
 * local model of the same name.
 */
const billedBy = {
  openai: /^(?:openai\/(?!.*oss)|(?:gpt-(?!oss)|chatgpt-|o\d)[^/:]*$)/i,
  anthropic: /^(?:anthropic\/|claude-[^/:]*$)/i,
  google: /^(?:google\/|gemini\/)?gemini-[^/:]*$/i,
  "x-ai": /^(?:x-?ai\/)?grok-[^/:]*$/i,
  azure: /^azure(?:[_-]?(?:ai|openai))?\//i,
};

/** Charges on a plain text call that a `Price` cannot hold. Such a model is better unpriced than too cheap. */
const otherCharges = ["requests_kcount", "output_reasoning_mtok", "output_citation_mtok"];

/** A model's list price. The vendor is always named, since a local model can share a hosted one's name. */
export async function listPrice({ id, vendor }: PricedModel, at: number): Promise<Price | null> {
  const name = splitModelId(id)?.name ?? id;
  const providerId = vendor ?? Object.entries(billedBy).find(([, ids]) => ids.test(id))?.[0];
  if (!providerId) return null;
  const found = (await load()).calcPrice({}, name, { providerId, timestamp: new Date(at) });
  if (!found) return null;
  const free = name.endsWith(":free");
  // The catalogue leaves rates out both for a free model and for one whose price it does not know.
  return priceFrom(free ? { input_mtok: 0, output_mtok: 0 } : found.model_price);
}

function priceFrom(listed: ModelPrice): Price | null {
  if (otherCharges.some((charge) => charge in listed)) return null;
  const keys = {
    inputPerMillion: listed.input_mtok,
    outputPerMillion: listed.output_mtok,
    cachedPerMillion: listed.cache_read_mtok,
    cacheWritePerMillion: listed.cache_write_mtok,
  };
  const ratesAbove = (tokens: number): Record<string, string> =>
    Object.fromEntries(
      Object.entries(keys).flatMap(([name, rate]) => {
        if (rate === undefined) return [];
        const dollars =
          typeof rate === "number"
            ? rate
            : (rate.tiers.findLast(({ start }) => start <= tokens)?.price ?? rate.base);
        return [[name, dollars.toFixed(9)]];
      }),
    );
  const starts = Object.values(keys).flatMap((rate) =>
    typeof rate === "object" ? rate.tiers.map(({ start }) => start) : [],
  );
  const tiers = [...new Set(starts)].sort((a, b) => a - b).map((above) => ({ above, ...ratesAbove(above) }));
  return priceSchema.safeParse({ ...ratesAbove(-1), ...(tiers.length > 0 && { tiers }) }).data ?? null;
}

const makers = ["openai", "anthropic", "google", "mistral", "deepseek", "groq"];

let hosted: Promise<string[]> | undefined;

/** The current chat models of the best-known vendors, as `vendor/name`. */
export function listHostedModels(): Promise<string[]> {
  hosted ??= findHostedModels();
  return hosted;
}

async function findHostedModels(): Promise<string[]> {
  const { findProvider } = await load();
  const found: string[] = [];
  for (const vendor of makers) {
    for (const { id, deprecated } of findProvider({ providerId: vendor })?.models ?? []) {
      const model = { id: `${vendor}/${id}`, vendor };
      const price = deprecated ? null : await listPrice(model, Date.now());
      if (price && !isFree(price)) found.push(model.id);
    }
  }
  return found;
}
