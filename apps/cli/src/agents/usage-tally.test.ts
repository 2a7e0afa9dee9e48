import { expect, test } from "vitest";
import { UsageTally } from "./usage-tally";

const none = {
  inputTokens: null,
  outputTokens: 0,
  cachedTokens: 0,
  cacheWriteTokens: 0,
  hourCacheWriteTokens: 0,
  reasoningTokens: 0,
};
const price = {
  inputPerMillion: "1",
  outputPerMillion: "5",
  cacheWritePerMillion: "1.25",
  tiers: [{ above: 1000, inputPerMillion: "10", outputPerMillion: "50" }],
};

test.each([
  [
    "each call in its own tier",
    [{ inputTokens: 900 }, { inputTokens: 900 }, { inputTokens: 2000 }],
    "0.0218",
    0,
  ],
  [
    "an hour's cache at twice the input",
    [{ inputTokens: 1000, cacheWriteTokens: 1000, hourCacheWriteTokens: 600 }],
    "0.0017",
    0,
  ],
  ["no call without its counts", [{}], null, 1],
])("prices %s", (_, usages, costUsd, uncostedCalls) => {
  const tally = new UsageTally();
  for (const usage of usages) tally.add({ id: "", model: "m", time: 0, usage: { ...none, ...usage } }, price);
  expect(tally.total()).toMatchObject({ costUsd, uncostedCalls });
});
