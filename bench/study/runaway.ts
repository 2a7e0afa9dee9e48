// Runs the starter suite on a real Ollama with and without stopping runaway drafts. See docs/benchmarks.md.

import { readFileSync } from "node:fs";
import type { Case } from "@crosscheck/core";
import { readSuite } from "@crosscheck/core/input/read-suite";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { expandSuite } from "@crosscheck/core/suites/expand-suite";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { createProviders } from "@crosscheck/providers/providers";
import { readModelEnvironment } from "@crosscheck/server/platform/environment";

const [producer, seed = "1", ...extra] = process.argv.slice(2);
if (!producer || !/^\d+$/.test(seed) || extra.length > 0) {
  console.error("Usage: npm run bench:runaway -- ollama/MODEL [SEED]");
  process.exit(2);
}
const { open } = createProviders(readModelEnvironment(process.env));
const choices = { producer, judge: null, settings: settingsSchema.parse({ seed: Number(seed) }) };
/** With no verifier to fail a stopped draft, none is stopped. */
const neverStopping = builtInVerifiers.map((verifier) => ({ ...verifier, failsCutDraft: false }));

async function time(
  entry: Case,
  verifiers: Registry,
): Promise<{ seconds: number; stopped: number; passed: number }> {
  const began = performance.now();
  const { state } = await runCase(makeRunSpec(entry, choices, verifiers), { verifiers, openModel: open });
  // A runaway draft can fill the window of its own repair, which is part of what is measured.
  if (state.fault && state.drafts.length === 0) throw new Error(state.fault.message);
  return {
    seconds: (performance.now() - began) / 1000,
    stopped: state.drafts.filter(({ stop }) => stop === "runaway").length,
    passed: Number(state.ending?.verdict === "passed"),
  };
}

const file = "examples/suites/starter.yaml";
const cases = expandSuite(await readSuite(readFileSync(file), file, builtInVerifiers), builtInVerifiers);
// Loads the model, so that neither side pays for that.
await time({ task: "Say hello." }, builtInVerifiers);

const totals = { stopping: 0, without: 0, stopped: 0, passedStopping: 0, passedWithout: 0 };
for (const [index, entry] of cases.entries()) {
  const stopping = await time(entry, builtInVerifiers);
  // A run in which nothing was stopped is the same run without stopping, and timing it again would add only noise.
  const without = stopping.stopped > 0 ? await time(entry, neverStopping) : stopping;
  totals.stopping += stopping.seconds;
  totals.without += without.seconds;
  totals.stopped += stopping.stopped;
  totals.passedStopping += stopping.passed;
  totals.passedWithout += without.passed;
  const other = stopping.stopped > 0 ? `, stopped. Without stopping ${without.seconds.toFixed(1)} s` : "";
  console.error(`${index + 1} of ${cases.length}: ${stopping.seconds.toFixed(1)} s${other}`);
}
const saved = totals.without - totals.stopping;
console.log(`${cases.length} tasks on ${producer} with seed ${seed}. Drafts stopped: ${totals.stopped}
With stopping:    ${totals.stopping.toFixed(0)} s, ${totals.passedStopping} passed
Without stopping: ${totals.without.toFixed(0)} s, ${totals.passedWithout} passed
Saved:            ${saved.toFixed(0)} s (${((100 * saved) / totals.without).toFixed(0)}%)`);
