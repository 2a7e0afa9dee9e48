// Runs the starter suite on real models and reports what verifying found. See docs/benchmarks.md.

import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readSuite } from "@crosscheck/core/input/read-suite";
import { expandSuite } from "@crosscheck/core/suites/expand-suite";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { createProviders } from "@crosscheck/providers/providers";
import { liveOllama } from "@crosscheck/providers/testing/live-ollama";
import { startLiveOllama } from "@crosscheck/providers/testing/start-live-ollama";
import { readModelEnvironment } from "@crosscheck/server/platform/environment";
import { formatStudy } from "./format-study";
import { judgeTokens, produceDrafts } from "./run-case";

const { values } = parseArgs({ options: { producer: { type: "string" }, judge: { type: "string" } } });
if (Boolean(values.producer) !== Boolean(values.judge)) {
  console.error("Usage: npm run bench:study -- [--producer MODEL --judge MODEL]");
  process.exit(2);
}
const own =
  values.producer || process.env.CROSSCHECK_LIVE_OLLAMA
    ? null
    : await startLiveOllama(".cache/live", () => {});
try {
  const live = values.producer ? null : (own?.live ?? liveOllama());
  // The live tests' second model is the larger, so here it does the work.
  const [producer = "", judge = ""] = live ? [live.judge, live.producer] : [values.producer, values.judge];
  const { open } = createProviders(live ? { ollamaHost: live.url } : readModelEnvironment(process.env));
  const file = "examples/suites/starter.yaml";
  const cases = expandSuite(await readSuite(readFileSync(file), file, builtInVerifiers), builtInVerifiers);

  const drafts = await each(`drafts by ${producer}`, cases, (entry) => produceDrafts(entry, producer, open));
  const judged = await each(`repaired drafts by ${producer} judged by ${judge}`, cases, (entry, index) =>
    judgeTokens(entry, drafts[index]?.slice(0, -1) ?? [], judge, open),
  );
  console.log(`${cases.length} tasks, produced by ${producer} and judged by ${judge}\n`);
  console.log(formatStudy(drafts, judged.flat()));
} finally {
  await own?.stop();
}

/** Keeps each result as it comes, so that an interrupted study goes on. Delete `.cache/study` to begin anew. */
async function each<Item, Result>(
  name: string,
  items: Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  mkdirSync(".cache/study", { recursive: true });
  const file = `.cache/study/${name.replace(/[^\w.]+/g, "-")}.jsonl`;
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  const results: Result[] = lines.map((line) => JSON.parse(line));
  for (const [index, item] of [...items.entries()].slice(results.length)) {
    console.error(`${name}: ${index + 1} of ${items.length}`);
    const result = await work(item, index);
    appendFileSync(file, `${JSON.stringify(result)}\n`);
    results.push(result);
  }
  return results;
}
