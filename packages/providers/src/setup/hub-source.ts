import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { createModel } from "../ollama/create-model";
import type { OllamaHost } from "../ollama/ollama-host";
import type { PullProgress } from "../provider";
import { DownloadError, downloadFile } from "./download-file";
import type { HubModel } from "./hub-models";
import { ollamaFolder } from "./ollama-folder";
import { step } from "./step";

export interface ImportOptions {
  host: OllamaHost;
  dataDir: string;
  report: (progress: PullProgress) => void;
}

const weights = "model.safetensors";
/** Small files first, so that a repository that cannot be had costs nothing. The end tokens come from two of them. */
const files = ["config.json", "generation_config.json", "tokenizer_config.json", "tokenizer.json", weights];

/** Throws a `DownloadError` when the files cannot be had, and a `ModelError` when Ollama fails. */
async function importFromHub(model: HubModel, { host, dataDir, report }: ImportOptions): Promise<void> {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const folder = join(ollamaFolder(dataDir).downloads, model.name);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  try {
    for (const file of files) {
      const url = `${endpoint}/${model.repository}/resolve/main/${file}`;
      await downloadFile(url, join(folder, file), (completed, total) => {
        if (file === weights) report({ status: `Downloading ${model.repository}`, completed, total });
      });
    }
    report(step(`Importing ${model.repository} into Ollama`));
    const digests = await createModel(host, model.name, folder, model.recipe);
    await dropUnusedBlob(ollamaFolder(dataDir).models, digests[weights]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Ollama keeps an upload beside its converted copy until a later start, and has no route to delete it.
 * Only a store in the data directory is ours to tidy.
 */
async function dropUnusedBlob(store: string, digest: string | undefined): Promise<void> {
  const manifests = join(store, "manifests");
  if (!digest || !existsSync(manifests)) return;
  for (const entry of await readdir(manifests, { recursive: true, withFileTypes: true })) {
    if (entry.isFile() && (await readFile(join(entry.parentPath, entry.name), "utf8")).includes(digest))
      return;
  }
  await rm(join(store, "blobs", digest.replace(":", "-")), { force: true });
}

/** Gives the first of some models that is installed or can be imported. The hub is asked for none twice. */
export function hubSource(
  installed: ReadonlySet<string>,
  options: ImportOptions,
): (models: HubModel[]) => Promise<HubModel | null> {
  const tried = new Set<string>();
  let reachable = true;
  return async (models) => {
    for (const model of models) {
      if (installed.has(model.id)) return model;
      if (tried.has(model.id) || !reachable) continue;
      tried.add(model.id);
      try {
        await importFromHub(model, options);
        return model;
      } catch (error) {
        if (!(error instanceof DownloadError)) throw error;
        reachable = error.answered;
        const what = reachable ? `${model.repository} is not available` : "Hugging Face cannot be reached";
        options.report(step(`${what} (${error.message}).`));
      }
    }
    return null;
  };
}
