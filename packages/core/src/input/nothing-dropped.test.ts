import Papa from "papaparse";
import { expect, it } from "vitest";
import { readGivenUsage } from "../ledger/read-given-usage";
import { makeWorkbook } from "../testing/make-workbook";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { readCases } from "./read-cases";

async function read(content) {
  const warnings: string[] = [];
  const placed = await readCases(Buffer.from(content), "f", builtInVerifiers, {
    warn: (message) => warnings.push(message),
  });
  return { cases: placed.map((entry) => entry.case), warnings };
}

it.each([
  ["1,200", 1200],
  ["12.0", 12],
  ["NaN", null],
  ["#DIV/0!", null],
  ["#N/A", null],
])("reads the count %s alike in every format", async (written, inputTokens) => {
  const row = { task: "A", prompt_tokens: written, completion_tokens: 5 };
  const { task, ...usage } = row;
  const files = [
    Papa.unparse([row]),
    Papa.unparse([{ ...row, usageDetails: "{}" }]),
    Papa.unparse([{ task, usage: JSON.stringify(usage) }]),
    makeWorkbook({ One: [Object.keys(row), Object.values(row)] }),
    JSON.stringify(row),
    JSON.stringify({ task, usage: JSON.stringify(usage) }),
    JSON.stringify({ name: "S", cases: [{ task, usage }] }),
    `- task: A\n  prompt_tokens: "${written}"\n  completion_tokens: 5`,
  ];
  for (const file of files) {
    const { cases, warnings } = await read(file);
    expect(readGivenUsage(cases[0].usage)).toMatchObject({ inputTokens, outputTokens: 5 });
    expect(warnings).toEqual([]);
  }
});

it("takes Python's bare NaN for no value, outside text", async () => {
  const { cases } = await read('{"task": "Is x: NaN?", "context": NaN}\n{"task": "B", "input_tokens": NaN}');
  expect(cases).toEqual([{ task: "Is x: NaN?" }, { task: "B" }]);
});

it.each([
  ["usage.prompt_tokens,usage.completion_tokens,usage.prompt_tokens_details.cached_tokens", 1000],
  ["input_tokens,output_tokens,cache_read_input_tokens", 1800],
])("reads the cache from the columns %s", async (header, inputTokens) => {
  const { cases } = await read(`task,${header}\nA,1000,5,800`);
  expect(readGivenUsage(cases[0].usage)).toMatchObject({ inputTokens, cachedTokens: 800 });
});

it("names what is not used once for a file", async () => {
  const line = JSON.stringify({
    task: "List {{n}}",
    n: 3,
    rating: 5,
    meta: { a: 1 },
    total_tokens: 9,
    empty: null,
  });
  expect((await read(`${line}\n${line}`)).warnings).toEqual([
    expect.stringMatching(/^f: Not used: "rating", "meta" and "total_tokens"\./),
  ]);
});

const json = JSON.stringify;
const plain = { task: "List 2 teas", output: "1. Green\n2. Thé" };

it.each([
  ["strings", { input: json(plain.task), output: json(plain.output) }],
  ["strings twice", { input: json(json(plain.task)), output: json(json(plain.output)) }],
  ["the answer alone", { input: plain.task, output: json(plain.output) }],
  [
    "messages",
    {
      input: json([{ role: "user", content: plain.task }]),
      output: json({ role: "assistant", content: plain.output }),
    },
  ],
])("unwraps an export that encodes %s, and says so", async (_, row) => {
  for (const file of [Papa.unparse([row]), json(row)]) {
    const { cases, warnings } = await read(file);
    expect(cases).toEqual([plain]);
    expect(warnings.at(-1)).toContain('"output" holds JSON-encoded text, which was unwrapped');
  }
});

it.each(['"In quotes"', '{"a": "b\\n"}'])("leaves the answer %s as it is", async (output) => {
  expect(await read(Papa.unparse([{ task: "A", output }]))).toEqual({
    cases: [{ task: "A", output }],
    warnings: [],
  });
});

it("names JSON that it cannot unwrap", async () => {
  const { warnings } = await read(Papa.unparse([{ input: json({ question: "Why?" }) }]));
  expect(warnings).toEqual([expect.stringContaining('"input" holds JSON (first in f, row 2)')]);
});
