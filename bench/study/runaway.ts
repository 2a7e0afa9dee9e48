// Runs the starter suite on a real Ollama, and times what stopping runaway drafts saves. See docs/benchmarks.md.

import { readFileSync } from "node:fs";
import type { Case } from "@crosscheck/core";
import { readSuite } from "@crosscheck/core/input/read-suite";
import type { OpenModel } from "@crosscheck/core/models/model";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { expandSuite } from "@crosscheck/core/suites/expand-suite";
import { builtInVerifiers as verifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { createProviders } from "@crosscheck/providers/providers";
import { readModelEnvironment } from "@crosscheck/server/platform/environment";
import { type Rest, runningOn } from "./running-on";

const [producer, seed = "1", ...extra] = process.argv.slice(2);
if (!producer || !/^\d+$/.test(seed) || extra.length > 0) {
  console.error("Usage: npm run bench:runaway -- ollama/MODEL [SEED]");
  process.exit(2);
}
const { open } = createProviders(readModelEnvironment(process.env));
const choices = { producer, judge: null, settings: settingsSchema.parse({ seed: Number(seed) }) };

async function time(entry: Case): Promise<{ seconds: number; rests: Rest[]; drafts: string[] }> {
  const rests: Rest[] = [];
  const openModel: OpenModel = async (...args) => runningOn(await open(...args), (rest) => rests.push(rest));
  const began = performance.now();
  const { state } = await runCase(makeRunSpec(entry, choices, verifiers), { verifiers, openModel });
  if (state.fault && state.drafts.length === 0) throw new Error(state.fault.message);
  return {
    seconds: (performance.now() - began) / 1000,
    rests,
    drafts: state.drafts.map(({ reply, stop }) => `${reply.length} characters (${stop})`),
  };
}

const file = "examples/suites/starter.yaml";
const cases = expandSuite(await readSuite(readFileSync(file), file, verifiers), verifiers);
// Loads the model, which is no part of the suite's time.
await time({ task: "Say hello." });

const totals = { whole: 0, saved: 0, stopped: 0 };
for (const [index, entry] of cases.entries()) {
  const { seconds, rests, drafts } = await time(entry);
  totals.whole += seconds;
  totals.stopped += rests.length;
  console.error(`${index + 1} of ${cases.length}: ${seconds.toFixed(1)} s, ${drafts.join(" and ")}`);
  for (const rest of rests) {
    totals.saved += rest.seconds;
    console.error(`  ${rest.seconds.toFixed(1)} s of it for ${rest.characters} characters after a stop`);
  }
}
const { whole, saved, stopped } = totals;
console.log(`${cases.length} tasks on ${producer} with seed ${seed}. Drafts stopped: ${stopped}
With stopping:    ${(whole - saved).toFixed(0)} s
Without stopping: ${whole.toFixed(0)} s
Saved:            ${saved.toFixed(0)} s (${((100 * saved) / whole).toFixed(0)}%)`);
