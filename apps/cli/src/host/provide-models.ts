import type { PullProgress } from "@crosscheck/providers/providers";
import { ensureOllama } from "@crosscheck/providers/setup/ensure-ollama";
import { setUpModels } from "@crosscheck/providers/setup/set-up-models";
import type { Environment } from "@crosscheck/server/platform/environment";
import { liveArea } from "../terminal/live-area";
import { printable } from "../terminal/printable";

const barWidth = 24;

/** Prints each step of a download: with a bar on a terminal, and at every quarter elsewhere. */
export async function showProgress(): Promise<{ report(progress: PullProgress): void; done(): void }> {
  const live = await liveArea(process.stdout);
  let step = "";
  let quarters = 0;
  return {
    done: () => live?.clear(),
    report({ status, completed, total }) {
      if (status !== step) {
        live?.clear();
        console.log(printable(status));
        [step, quarters] = [status, 0];
      }
      if (!total || completed === null) return;
      const share = Math.min(1, completed / total);
      const figures = `${Math.floor(share * 100)}% of ${Math.ceil(total / 1e6)} MB`;
      if (live) live.draw(`  ${"█".repeat(Math.round(share * barWidth)).padEnd(barWidth, "░")} ${figures}`);
      else if (Math.floor(share * 4) > quarters) console.log(`  ${figures}`);
      quarters = Math.floor(share * 4);
    },
  };
}

/**
 * Finds or starts Ollama and, with `setUp`, installs it and the starter models. Trouble is reported and
 * stops nothing, since outputs can be verified without a model. Returns what stops an Ollama started here.
 */
export async function provideModels(
  { ollamaHost, dataDir, endpoints }: Environment,
  setUp: boolean,
): Promise<() => Promise<void>> {
  const { report, done } = await showProgress();
  const ollama = await ensureOllama({ ollamaHost, dataDir, install: setUp, report }).finally(done);
  if (ollama.advice) {
    const offer =
      setUp || ollama.state !== "missing"
        ? ""
        : "\nOr have it set up, with models: start the server with --setup-models";
    const names = endpoints.map(({ name }) => name).join(" and ");
    const meanwhile = names
      ? `use the models of ${names}`
      : "verify outputs that you bring, or add a hosted endpoint in Settings";
    console.log(`${ollama.advice}${offer}\nUntil then you can ${meanwhile}.`);
  } else if (setUp) {
    try {
      const { producer, judge } = await setUpModels({ ollamaHost, dataDir, report }).finally(done);
      console.log(`Producer: ${producer}\nJudge: ${judge ?? "none could be had"}`);
    } catch (error) {
      console.error(`The models could not be set up. ${error instanceof Error ? error.message : error}`);
    }
  }
  return ollama.stop;
}
