/**
 * What providers and libraries call each count, with a dot for nesting. Of two in one usage object the earlier
 * here is taken. Letter case and separators do not tell names apart.
 */
const names = {
  inputTokens: [
    "prompt_tokens",
    "promptTokenCount", // Gemini
    "prompt_eval_count", // Ollama
    "billed_units.input_tokens", // Cohere
    "inputTokens.total", // AI SDK
    "inputUsage", // Langfuse
    "input",
    "prompt", // promptfoo
  ],
  outputTokens: [
    "completion_tokens",
    "candidatesTokenCount",
    "eval_count",
    "billed_units.output_tokens",
    "outputTokens.total",
    "outputUsage",
    "output",
    "completion",
  ],
  totalTokens: ["totalTokenCount", "totalUsage", "total"],

  // Within the input or the output.
  cachedTokens: [
    "prompt_tokens_details.cached_tokens",
    "input_tokens_details.cached_tokens", // OpenAI Responses
    "prompt_cache_hit_tokens", // DeepSeek
    "cachedContentTokenCount",
    "input_token_details.cache_read", // LangChain
    "inputTokenDetails.cacheReadTokens",
    "inputTokens.cacheRead",
    "cachedInputTokens",
    "cache_read_tokens", // Pydantic AI
  ],
  cacheWriteTokens: [
    "prompt_tokens_details.cache_write_tokens",
    "input_tokens_details.cache_write_tokens",
    "input_token_details.cache_creation",
    "inputTokenDetails.cacheWriteTokens",
    "inputTokens.cacheWrite",
  ],
  reasoningTokens: [
    "completion_tokens_details.reasoning_tokens",
    "output_tokens_details.reasoning_tokens",
    "output_tokens_details.thinking_tokens",
    "output_token_details.reasoning",
    "outputTokenDetails.reasoningTokens",
    "outputTokens.reasoning",
    "reasoning_output_tokens", // Codex
  ],

  // Beside the input or the output, as Anthropic, Bedrock, Gemini and Langfuse count them.
  cacheReadInputTokens: ["input_cached_tokens", "input_cache_read"],
  cacheCreationInputTokens: ["cacheWriteInputTokens", "input_cache_creation"],
  toolUsePromptTokenCount: [],
  thoughtsTokenCount: ["output_reasoning_tokens", "output_reasoning"],
} as const;

export type Count = keyof typeof names;

/** Without what an export puts before the name when it flattens the object. */
export function bareCountName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace(/^(?:genai|token)?usage(?:metadata|details)?/, "")
    .replace(/s$/, "");
}

/** By bare name, in the order of preference. */
export const countsByName: ReadonlyMap<string, Count> = new Map(
  Object.entries(names).flatMap(([count, others]) =>
    [count, ...others].map((name) => [bareCountName(name), count as Count] as const),
  ),
);

export function countNamed(name: string): Count | undefined {
  return countsByName.get(bareCountName(name));
}

export function isCount(field: string): field is Count {
  return Object.hasOwn(names, field);
}
