import type { Usage } from "../models/model";

/** Makes the input and the output whole, where the total shows that a part was counted beside them. */
export function settleUsage(stated: Usage, total: number | null): Usage {
  const { cachedTokens: cached, cacheWriteTokens: written } = stated;
  let { inputTokens: input, outputTokens: output, reasoningTokens: reasoning } = stated;
  const cache = (cached ?? 0) + (written ?? 0);

  const gap = input === null || output === null ? 0 : (total ?? 0) - input - output;
  if (input !== null && output !== null && gap > 0) {
    if (gap === cache && gap !== reasoning) input += gap;
    // xAI states its reasoning, and Gemini has it only in the total.
    else if (gap === reasoning || !reasoning) [output, reasoning] = [output + gap, gap];
  }

  if (output !== null && !total && reasoning !== null && reasoning > output) output += reasoning;

  const cacheFits = input !== null && cache <= input;
  return {
    inputTokens: input,
    outputTokens: output,
    cachedTokens: cacheFits ? cached : null,
    cacheWriteTokens: cacheFits ? written : null,
    reasoningTokens: output !== null && (reasoning ?? 0) <= output ? reasoning : null,
  };
}
