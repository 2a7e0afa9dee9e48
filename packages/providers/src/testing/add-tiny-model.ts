import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createModel } from "../ollama/create-model";
import { parseOllamaHost } from "../ollama/ollama-host";
import { chatMlTemplate } from "../setup/hub-models";
import { type TinyModel, writeTinyModel } from "./tiny-model";

/** Imports a scripted model into a real Ollama and returns its id. The default template ends in a newline. */
export async function addTinyModel(
  url: string,
  name: string,
  { template = chatMlTemplate, ...model }: TinyModel & { template?: string },
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "crosscheck-tiny-"));
  try {
    await writeTinyModel(folder, model);
    await createModel(parseOllamaHost(url), name, folder, { template, parameters: { num_thread: 1 } });
    return `ollama/${name}`;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
