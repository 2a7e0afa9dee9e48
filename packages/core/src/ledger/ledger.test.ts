import { expect, it } from "vitest";
import { readPriceFile } from "../input/read-price-file";
import {
  formatCallCost,
  formatCostPerPass,
  formatCostTotal,
  formatDollars,
  formatTokenTotals,
} from "./format-usage";
import { costOf, freePrice, priceSchema } from "./price";
import { totalsOf } from "./totals";

const price = { inputPerMillion: "1000", outputPerMillion: "1000" };

it("adds costs without binary error", () => {
  const calls = [250, 430].map((outputTokens) => ({ inputTokens: 0, outputTokens }));
  expect(totalsOf(calls.map((call) => ({ ...call, costUsd: costOf(call, price) }))).costUsd).toBe("0.68");
});

it("keeps a missing count unknown and says what totals leave out", () => {
  const partial = { inputTokens: null, outputTokens: 40 };
  const totals = totalsOf([
    { ...partial, costUsd: costOf(partial, price) },
    { inputTokens: 1200, outputTokens: 5, costUsd: "0.5" },
  ]);
  expect(formatTokenTotals(totals)).toBe("1,200 in, 45 out (1 call unreported)");
  expect(formatCostTotal(totals)).toBe("$0.50 (leaves out 1 call)");
  expect(formatCostPerPass("0.25", totals)).toBe("≥\u00a0$0.25");
  expect(formatCostPerPass("0.25", { ...totals, uncostedCalls: 0 })).toBe("$0.25");
});

it.each([
  ["0", "$0"],
  ["0.000000123456", "$0.000000123"],
  ["0.9996", "$1.00"],
  ["1234.5", "$1,234.50"],
])("shows %s as %s", (amount, shown) => {
  expect(formatDollars(amount)).toBe(shown);
});

it.each(["-1", "1,5", "1e30", "", "$2"])("refuses the price %j", (inputPerMillion) => {
  expect(priceSchema.safeParse({ inputPerMillion, outputPerMillion: "0" }).success).toBe(false);
});

it("tells free, unpriced, unreported and client-reported apart", () => {
  const calls = [freePrice, null, price].map((applied) => ({
    price: applied,
    costUsd: costOf({ inputTokens: null, outputTokens: 40 }, applied),
  }));
  expect(calls.map(formatCallCost)).toEqual(["free", "unpriced", "unreported"]);
  expect(
    formatTokenTotals(totalsOf([{ inputTokens: 1, outputTokens: 2, costUsd: null, source: "client" }])),
  ).toBe("1 in, 2 out (client-reported)");
});

it("prices a whole call at the tier that its input is above, and by the hour from its time", () => {
  const tiered = { ...price, tiers: [{ above: 100, inputPerMillion: "2000", outputPerMillion: "3000" }] };
  expect([100, 101].map((inputTokens) => costOf({ inputTokens, outputTokens: 10 }, tiered))).toEqual([
    "0.11",
    "0.232",
  ]);
  expect(costOf({ inputTokens: null, outputTokens: null }, { perHour: "0.5" }, 90_000)).toBe("0.0125");
});

it("reads a price file alike as JSON and as YAML", () => {
  const yaml =
    "# Ours\r\nollama/a:8b: Free\r\nlab/b:\r\n  - perHour: 0.50\r\n  - {from: 2026-03-01, inputPerMillion: 1e-07, outputPerMillion: '8'}\r\n";
  const json = {
    "ollama/a:8b": "free",
    "lab/b": [{ perHour: "0.5" }, { from: "2026-03-01", inputPerMillion: 1e-7, outputPerMillion: 8 }],
  };
  for (const text of [yaml, JSON.stringify(json, null, "\t")]) {
    expect(readPriceFile(text, "prices")).toEqual([
      { model: "ollama/a:8b", price: freePrice, from: 0 },
      { model: "lab/b", price: { perHour: "0.5" }, from: 0 },
      {
        model: "lab/b",
        price: { inputPerMillion: "0.0000001", outputPerMillion: "8" },
        from: Date.UTC(2026, 2),
      },
    ]);
  }
});

it.each(
  [
    ["", "holds no prices"],
    ["a/b: free\na/b: free", "twice"],
    ["qwen3: free", "Name a model as provider/name"],
    ["a/b: cheap", 'A price is "free"'],
    ["a/b: {inputPerMillion: 1}", "outputPerMillion: Write dollars"],
    ["a/b: {inputPerMillion: 1, outputPerMillion: 1, cached: 1}", 'Unrecognized key: "cached"'],
    ["a/b: {perHour: -1}", "perHour: Write dollars"],
    ["a/b: {perHour: .inf}", "perHour: Write dollars"],
    ["a/b: {perHour: 1, from: March}", "from: Write a date"],
    ["[".repeat(50_000), "nested deeper"],
    [" ".repeat(100_001), "longer than the limit"],
  ].map(([text, problem]) => ({ text, problem })),
)("says of a bad price file: $problem", ({ text, problem }) => {
  expect(() => readPriceFile(text, "prices")).toThrow(problem);
});

it.each([
  [null, 40, "input unreported, 40 out"],
  [12, null, "12 in, output unreported"],
  [null, null, "counts unreported"],
  [12, 0, "12 in, 0 out"],
])("never shows an unreported count as 0: %s and %s", (inputTokens, outputTokens, text) => {
  expect(formatTokenTotals(totalsOf([{ inputTokens, outputTokens, costUsd: null }]))).toBe(text);
});
