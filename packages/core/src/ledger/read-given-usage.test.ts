import { expect, it } from "vitest";
import { verifyCase } from "../index";
import { readGivenUsage } from "./read-given-usage";

it.each(
  Object.entries({
    ours: { inputTokens: "1,000", outputTokens: 50, cachedTokens: 800 },
    "OpenAI Chat": {
      prompt_tokens: 1000,
      completion_tokens: 50,
      total_tokens: 1050,
      prompt_tokens_details: { cached_tokens: 800, audio_tokens: 0 },
    },
    "OpenAI Responses": {
      input_tokens: 1000,
      output_tokens: 50,
      input_tokens_details: { cached_tokens: 800 },
    },
    Anthropic: {
      input_tokens: 150,
      cache_read_input_tokens: 800,
      cache_creation_input_tokens: 50,
      cache_creation: { ephemeral_5m_input_tokens: 50 },
      output_tokens: 50,
      service_tier: "standard",
    },
    "Anthropic through LiteLLM": { prompt_tokens: 1000, completion_tokens: 50, cache_read_input_tokens: 800 },
    Bedrock: { inputTokens: 200, outputTokens: 50, totalTokens: 1050, cacheReadInputTokens: 800 },
    Gemini: {
      promptTokenCount: 1000,
      cachedContentTokenCount: 800,
      candidatesTokenCount: 20,
      thoughtsTokenCount: 30,
      totalTokenCount: 1050,
      promptTokensDetails: [{ modality: "TEXT", tokenCount: 1000 }],
    },
    DeepSeek: { prompt_tokens: 1000, completion_tokens: 50, prompt_cache_hit_tokens: 800 },
    "AI SDK 4": { promptTokens: 1000, completionTokens: 50, cachedInputTokens: 800 },
    "AI SDK 6": { inputTokens: 1000, outputTokens: 50, inputTokenDetails: { cacheReadTokens: 800 } },
    LangChain: { input_tokens: 1000, output_tokens: 50, input_token_details: { cache_read: 800 } },
    Langfuse: { input: 200, input_cached_tokens: 800, output: 20, output_reasoning_tokens: 30, total: 1050 },
  }),
)("reads the usage of %s", (_, usage) => {
  expect(readGivenUsage(usage)).toMatchObject({ inputTokens: 1000, outputTokens: 50, cachedTokens: 800 });
});

it("leaves unknown what is not counted", () => {
  expect(readGivenUsage({ prompt_tokens: 0, completion_tokens: 0 }).inputTokens).toBeNull();
  expect(readGivenUsage({ eval_count: 40, eval_duration: 9e12 })).toMatchObject({
    inputTokens: null,
    outputTokens: 40,
  });
});

it.each([
  [{ usage: { tokens_in: 5, tokens_out: 9 } }, '"tokens_in" and "tokens_out"'],
  [{ usage: { total_tokens: 5 } }, '"total_tokens"'],
  [{ usage: { inputTokens: 5, outptTokens: 9 } }, '"outptTokens"'],
  [{ usage: { prompt_tokens: -1 } }, 'prompt_tokens: "-1" is no whole number'],
  [{ chekcs: [] }, '"chekcs"'],
])("refuses %j by name", async (fields, message) => {
  await expect(verifyCase({ task: "Say hi", output: "Hi", ...fields })).rejects.toThrow(message);
});
