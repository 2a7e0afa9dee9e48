import { InputError } from "@crosscheck/core/input-error";
import { countSchema, type Usage } from "@crosscheck/core/models/model";
import { countOf, fieldsOf, parsed } from "@crosscheck/core/parse/loose-json";
import type { Span } from "./read-spans";

const under = (prefix: string, names: string): string[] => names.split(" ").map((name) => prefix + name);

/** The GenAI conventions' names, with older ones and instrumentations' own, then the AI SDK's and OpenInference's. */
const namesOf = (genAi: string, aiSdk: string, openInference: string): string[] => [
  ...under("gen_ai.usage.", genAi),
  ...under("ai.usage.", aiSdk),
  ...under("llm.token_count.", openInference),
];

const names = {
  input: namesOf("input_tokens prompt_tokens", "inputTokens promptTokens tokens", "prompt"),
  output: namesOf("output_tokens completion_tokens", "outputTokens completionTokens", "completion"),
  total: [...namesOf("total_tokens", "totalTokens", "total"), "llm.usage.total_tokens"],
  cached: namesOf(
    "cache_read.input_tokens cache_read_input_tokens input_tokens.cached cached_tokens details.cache_read_tokens",
    "inputTokenDetails.cacheReadTokens cachedInputTokens",
    "prompt_details.cache_read",
  ),
  written: namesOf(
    "cache_creation.input_tokens cache_write.input_tokens cache_creation_input_tokens input_tokens.cache_write details.cache_write_tokens",
    "inputTokenDetails.cacheWriteTokens",
    "prompt_details.cache_write",
  ),
  reasoning: namesOf(
    "reasoning.output_tokens reasoning_tokens output_tokens.reasoning details.reasoning_tokens",
    "outputTokenDetails.reasoningTokens reasoningTokens",
    "completion_details.reasoning",
  ),
};

/** A span's counts, with the cache inside the input and thinking inside the output. Throws an `InputError`. */
export function readUsage(
  { attributes, scope }: Span,
  isEmbedding: boolean,
): { usage: Usage; rawUsage: Record<string, number> } {
  const rawUsage: Record<string, number> = {};
  const count = (kind: keyof typeof names): number | null => {
    // The AI SDK sends NaN for a count that it does not have.
    const name = names[kind].find(
      (each) => attributes[each] !== undefined && !Number.isNaN(attributes[each]),
    );
    if (name === undefined) return null;
    const given = attributes[name];
    rawUsage[name] = valid(typeof given === "string" && /^\d+$/.test(given) ? Number(given) : given, name);
    return rawUsage[name];
  };
  const provided = fieldsOf(parsed(attributes["ai.response.providerMetadata"]));
  const [anthropic, openai] = [fieldsOf(provided.anthropic), fieldsOf(provided.openai)];
  const [input, output, total] = [count("input"), count("output"), count("total")];
  const cached =
    count("cached") ??
    countOf(
      fieldsOf(anthropic.usage).cache_read_input_tokens ??
        anthropic.cacheReadInputTokens ??
        openai.cachedPromptTokens,
    );
  const written = count("written") ?? countOf(anthropic.cacheCreationInputTokens);
  const reasoning = count("reasoning") ?? countOf(openai.reasoningTokens);

  const cache = (cached ?? 0) + (written ?? 0);
  const rest = (total ?? Number.NaN) - (input ?? 0) - (output ?? 0);
  // These hand on Anthropic's own count, which leaves the cache out: the AI SDK before version 6, and OpenLLMetry for Node.
  const isAnthropics =
    (provided.anthropic !== undefined &&
      attributes["ai.usage.inputTokenDetails.noCacheTokens"] === undefined) ||
    scope === "@traceloop/instrumentation-anthropic";
  const besideInput = isAnthropics || cache > (input ?? 0) || rest === cache ? cache : 0;
  const besideOutput =
    (reasoning ?? 0) > (output ?? 0) || (rest === reasoning && rest !== besideInput) ? (reasoning ?? 0) : 0;
  const unsaidOutput = isEmbedding && input !== null ? 0 : null;
  return {
    rawUsage,
    usage: {
      inputTokens: input === null ? null : valid(input + besideInput, "The input"),
      outputTokens: output === null ? unsaidOutput : valid(output + besideOutput, "The output"),
      cachedTokens: cached && valid(cached, "The cache"),
      cacheWriteTokens: written && valid(written, "The cache"),
      reasoningTokens: reasoning && valid(reasoning, "The reasoning"),
    },
  };
}

function valid(count: unknown, name: string): number {
  const { data } = countSchema.safeParse(count);
  if (data === undefined) throw new InputError(`${name} is not a count of tokens.`);
  return data;
}
