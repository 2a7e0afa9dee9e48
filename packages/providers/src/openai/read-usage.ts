import { settleUsage } from "@crosscheck/core/ledger/settle-usage";
import { type Usage, unknownUsage } from "@crosscheck/core/models/model";
import { z } from "zod";
import { tokenCount } from "../token-count";

const usageSchema = z.object({
  prompt_tokens: tokenCount,
  completion_tokens: tokenCount,
  total_tokens: tokenCount,
  prompt_tokens_details: z
    .object({ cached_tokens: tokenCount, cache_write_tokens: tokenCount })
    .nullish()
    .catch(null),
  completion_tokens_details: z.object({ reasoning_tokens: tokenCount }).nullish().catch(null),
  // DeepSeek
  prompt_cache_hit_tokens: tokenCount,
  // llama.cpp's `timings`, whose prompt count leaves the cached tokens out
  prompt_n: tokenCount,
  cache_n: tokenCount,
  predicted_n: tokenCount,
});

export function readUsage(raw: Record<string, unknown> | null): Usage {
  if (!raw) return unknownUsage;
  const given = usageSchema.parse(raw);
  const cached =
    given.prompt_tokens_details?.cached_tokens ?? given.prompt_cache_hit_tokens ?? given.cache_n ?? null;
  const written = given.prompt_tokens_details?.cache_write_tokens ?? null;
  const cache = (cached ?? 0) + (written ?? 0);
  const reasoning = given.completion_tokens_details?.reasoning_tokens ?? null;
  // No prompt is empty, so an input of zero means that it was not counted.
  const input = given.prompt_tokens || (typeof given.prompt_n === "number" && given.prompt_n + cache) || null;
  let output = given.completion_tokens ?? given.predicted_n ?? null;
  if (input === null) output ||= null;

  return settleUsage(
    {
      inputTokens: input,
      outputTokens: output,
      cachedTokens: cached,
      cacheWriteTokens: written,
      reasoningTokens: reasoning,
    },
    given.total_tokens ?? null,
  );
}
