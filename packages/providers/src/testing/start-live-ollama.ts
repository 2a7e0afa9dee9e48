import which from "which";
import { parseOllamaHost } from "../ollama/ollama-host";
import { createProviders, type PullProgress } from "../providers";
import { findConda, installCommand, installedOllama, installOllama } from "../setup/ensure-ollama";
import { hubModels } from "../setup/hub-models";
import { hubSource } from "../setup/hub-source";
import { ollamaFolder } from "../setup/ollama-folder";
import { startOllama } from "../setup/start-ollama";
import { addTinyModel } from "./add-tiny-model";
import type { LiveOllama } from "./live-ollama";
import { unusedUrl } from "./local-server";

/** The smallest first, then another family before the same one. */
const order = ["SmolLM2-135M", "Qwen2.5-0.5B", "Qwen2.5-1.5B", "SmolLM2-360M"];

const candidates = order
  .flatMap((part) => hubModels.filter((model) => model.repository.includes(part)))
  // Ollama's threads wait for each other, so several of them crawl on a machine that is busy.
  .map((model) => ({
    ...model,
    recipe: { ...model.recipe, parameters: { ...model.recipe.parameters, num_thread: 1 } },
  }));

/**
 * A real Ollama on a free port, whose models stay in `dataDir` and apart from the user's own. Without
 * `trainedJudge` only one model is downloaded.
 */
export async function startLiveOllama(
  dataDir: string,
  report: (progress: PullProgress) => void,
  { trainedJudge = true }: { trainedJudge?: boolean } = {},
): Promise<{ live: LiveOllama; stop(): Promise<void> }> {
  const folder = ollamaFolder(dataDir);
  let program = which.sync("ollama", { nothrow: true }) ?? installedOllama(folder);
  if (!program) {
    const conda = findConda();
    if (!conda)
      throw new Error(
        `The live tests need micromamba, mamba, conda or Ollama: ${installCommand(process.platform)}`,
      );
    program = await installOllama(conda, folder, report);
  }

  const url = await unusedUrl();
  const host = parseOllamaHost(url);
  const server = await startOllama({ program, host, folder, contained: true });
  try {
    const installed = await createProviders({ ollamaHost: url }).list(new AbortController().signal);
    const firstOf = hubSource(new Set(installed.map((model) => model.id)), { host, dataDir, report });
    const first = await firstOf(candidates);
    if (!first) throw new Error("The live tests need a real model, and none could be had from Hugging Face.");
    const second = trainedJudge ? await firstOf(candidates.filter((model) => model !== first)) : null;
    const judge =
      second?.id ?? (await addTinyModel(url, "tiny-judge", { scripts: { "\n": ["No", " opinion."] } }));
    return { live: { url, producer: first.id, judge }, stop: server.stop };
  } catch (error) {
    await server.stop();
    throw error;
  }
}
