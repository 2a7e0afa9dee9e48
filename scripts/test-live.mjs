import { join } from "node:path";
import { build, install } from "./lib/prepare.mjs";
import { attempt, root, vitest } from "./lib/run.mjs";

install();
build(["--filter=@crosscheck/cli"]);

// Imported late, because a fresh clone has neither until `install` has run.
(await import("tsx/esm/api")).register();
const { startLiveOllama } = await import("@crosscheck/providers/testing/start-live-ollama");

let lastStatus = "";

/**
 * @param {import("@crosscheck/providers/providers").PullProgress} progress
 * @returns {void}
 */
function report({ status }) {
  if (status !== lastStatus) console.log(status);
  lastStatus = status;
}

const { live, stop } = await startLiveOllama(join(root, ".cache/live"), report, {
  trainedJudge: false,
}).catch((error) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
try {
  console.log(`Testing at ${live.url} with ${live.producer}.`);
  const args = [vitest, "run", "--project=live", "--no-file-parallelism", ...process.argv.slice(2)];
  process.exitCode = attempt(process.execPath, args, {
    CROSSCHECK_LIVE_OLLAMA: JSON.stringify(live),
  });
} finally {
  await stop();
}
