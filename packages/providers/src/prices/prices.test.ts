import { costOf, freePrice } from "@crosscheck/core/ledger/price";
import { calcPrice } from "@pydantic/genai-prices";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { listHostedModels, listPrice } from "./catalogue";
import { createPriceBook } from "./create-price-book";

const at = Date.UTC(2026, 9, 1);

beforeEach(() => void vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("offline")));
afterEach(() => {
  expect(fetch).not.toHaveBeenCalled();
  vi.restoreAllMocks();
});

it.each([
  [{ id: "ollama/deepseek-r1:8b" }, null],
  [{ id: "deepseek/deepseek-chat", vendor: null }, null],
  [{ id: "openai/gpt-oss-120b", vendor: null }, null],
  [{ id: "openai/no-such-model", vendor: "openai" }, null],
  [{ id: "deepseek-r1" }, null],
  [{ id: "gpt-oss-120b" }, null],
  [{ id: "ollama/gpt-4o" }, null],
  [{ id: "azure/our-deployment" }, null],
  [{ id: "google/gemma-3", vendor: "google" }, null],
  [{ id: "router/mistralai/mistral-nemo:free", vendor: "openrouter" }, freePrice],
  [
    { id: "work/gpt-4o-mini", vendor: "openai" },
    { inputPerMillion: "0.15", cachedPerMillion: "0.075", outputPerMillion: "0.6" },
  ],
  [
    { id: "openai/gpt-4o-mini-2024-07-18" },
    { inputPerMillion: "0.15", cachedPerMillion: "0.075", outputPerMillion: "0.6" },
  ],
])("lists %j at %j", async (model, price) => {
  expect(await listPrice(model, at)).toEqual(price);
});

it.each([
  ["gpt-4o-2024-08-06", "openai"],
  ["o3-mini", "openai"],
  ["claude-sonnet-4-5-20250929", "anthropic"],
  ["gemini-2.5-flash", "google"],
  ["grok-3", "x-ai"],
  ["azure/gpt-4o", "azure"],
  ["azure/gpt-35-turbo", "azure"],
])("prices %s, which no endpoint serves, as %s does", async (id, vendor) => {
  const price = await listPrice({ id }, at);
  expect(price).not.toBeNull();
  expect(price).toEqual(await listPrice({ id: `work/${id.split("/").at(-1)}`, vendor }, at));
});

it("comes to the catalogue's own sum for every model on offer, on short and long prompts", async () => {
  const models = await listHostedModels();
  expect(models.length).toBeGreaterThan(100);
  for (const id of models) {
    const [vendor, ...name] = id.split("/");
    const price = await listPrice({ id, vendor }, at);
    for (const inputTokens of [10_000, 200_000, 300_000]) {
      const theirs = calcPrice(
        { input_tokens: inputTokens, cache_read_tokens: 4000, cache_write_tokens: 1000, output_tokens: 500 },
        name.join("/"),
        { providerId: vendor, timestamp: new Date(at) },
      );
      const ours = costOf(
        { inputTokens, cachedTokens: 4000, cacheWriteTokens: 1000, outputTokens: 500 },
        price,
      );
      expect(Number(ours ?? Number.NaN), id).toBeCloseTo(theirs.total_price, 8);
    }
  }
});

it("puts the override in force before the list price, under any spelling of the model", async () => {
  const model = "openai/gpt-4o-mini";
  const overrides = [
    { model: `${model}:latest`, price: { perHour: "2" }, from: at + 20 },
    { model, price: freePrice, from: at + 10 },
    { model, price: null, from: at + 30 },
  ];
  const listed = await listPrice({ id: model }, at);
  const prices = [9, 10, 25, 30].map((later) => createPriceBook(overrides, () => at + later)({ id: model }));
  expect(await Promise.all(prices)).toEqual([listed, freePrice, { perHour: "2" }, listed]);
});
