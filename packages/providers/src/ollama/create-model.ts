import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { requestScope } from "../request-scope";
import { explainFailure } from "./explain-failure";
import type { OllamaHost } from "./ollama-host";
import { send, streamJson } from "./send";

/** What a Modelfile would say. */
export interface ModelRecipe {
  template: string;
  system?: string;
  parameters: Record<string, unknown>;
}

/**
 * Imports a folder of safetensors over HTTP, so it needs no `ollama` program and the server may be remote.
 * Returns the digest of each file.
 */
export async function createModel(
  host: OllamaHost,
  name: string,
  folder: string,
  recipe: ModelRecipe,
): Promise<Record<string, string>> {
  const scope = requestScope(null);
  try {
    const files: Record<string, string> = {};
    for (const file of await readdir(folder))
      files[file] = await upload(host, join(folder, file), scope.signal);
    for await (const _progress of streamJson(
      host,
      "create",
      { model: name, files, ...recipe },
      scope.signal,
    ));
    return files;
  } catch (error) {
    throw explainFailure(error, host);
  } finally {
    scope.end();
  }
}

async function upload(host: OllamaHost, path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  const digest = `sha256:${hash.digest("hex")}`;
  const url = `${host.url}/api/blobs/${digest}`;
  // Ollama answers the upload of a blob that it has without reading it, which breaks the connection.
  const present = await send(host, url, { method: "HEAD", signal }).then(
    () => true,
    () => false,
  );
  if (present) return digest;
  await send(host, url, { method: "POST", body: createReadStream(path), signal });
  return digest;
}
