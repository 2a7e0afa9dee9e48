import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { type Mode, modes } from "../rig/site";
import { tenThousandRuns, thousandRuns } from "./batches";
import { gateway } from "./gateway";
import { idle } from "./idle";
import { listSize } from "./list-size";
import { modelLoads } from "./model-loads";
import { oneRun } from "./one-run";
import { pages } from "./pages";
import { traces } from "./traces";
import { threeWorkers } from "./workers";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, litellm: { type: "string" } },
});
const chosen = modes.filter((mode) => mode === (values.only ?? mode));

const inEachMode = (measure: (mode: Mode) => Promise<void>) => async (): Promise<void> => {
  for (const mode of chosen) {
    console.log(mode === "embedded" ? " On the embedded database" : " On PostgreSQL");
    await measure(mode);
  }
};

const measures = new Map<string, () => Promise<unknown>>([
  ["batch", inEachMode(thousandRuns)],
  ["large-batch", inEachMode(tenThousandRuns)],
  ["one-run", oneRun],
  ["list-size", listSize],
  ["workers", async () => chosen.includes("postgres") && threeWorkers()],
  ["pages", inEachMode(pages)],
  ["idle", () => Promise.all(chosen.map(idle))],
  ["gateway", inEachMode((mode) => gateway(mode, mode === chosen[0] ? values.litellm : undefined))],
  ["traces", inEachMode(traces)],
  ["model-loads", modelLoads],
]);

if (chosen.length === 0 || positionals.some((name) => !measures.has(name))) {
  console.error(
    `Usage: npm run bench -- [--only ${modes.join("|")}] [--litellm PROGRAM] [${[...measures.keys()].join("] [")}]`,
  );
  process.exit(2);
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const [name, measure] of measures) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.log(`\n${name}`);
  await measure();
}
