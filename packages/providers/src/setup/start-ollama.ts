import { mkdir, readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { excerpt } from "@crosscheck/core/text/format";
import { checkHealth } from "../ollama/ask";
import type { OllamaHost } from "../ollama/ollama-host";
import type { OllamaFolder } from "./ollama-folder";
import { type SupervisedProcess, startSupervised } from "./start-supervised";

/** Ollama looks for graphics cards before it answers, which can take half a minute. */
const patienceMs = 60_000;

/** Resolves once the server answers. A `contained` one keeps its keys and models in the folder. */
export async function startOllama(options: {
  program: string;
  host: OllamaHost;
  folder: OllamaFolder;
  contained: boolean;
}): Promise<SupervisedProcess> {
  const { program, host, folder, contained } = options;
  if (!host.loopback) throw new Error(`${host.url} is not on this machine.`);
  await mkdir(contained ? folder.home : folder.root, { recursive: true });
  const own = contained && { HOME: folder.home, USERPROFILE: folder.home, OLLAMA_MODELS: folder.models };
  const env = { ...process.env, ...own, OLLAMA_HOST: host.loopback, OLLAMA_NO_CLOUD: "1" };
  const server = startSupervised([program, "serve"], { env, log: folder.log });

  const deadline = Date.now() + patienceMs;
  while (server.running() && Date.now() < deadline) {
    if ((await checkHealth(host, null)).reachable) return server;
    await sleep(50);
  }
  const lastLine = (await readFile(folder.log, "utf8")).trim().split("\n").at(-1);
  const reason = server.running() ? `no answer in ${patienceMs / 1000} s` : lastLine || "it ended at once";
  await server.stop();
  throw new Error(`Ollama did not start (${excerpt(reason, 300)}). Its log is ${folder.log}.`);
}
