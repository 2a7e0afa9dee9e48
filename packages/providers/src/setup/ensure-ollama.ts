import { excerpt } from "@crosscheck/core/text/format";
import which from "which";
import { checkHealth } from "../ollama/ask";
import { parseOllamaHost } from "../ollama/ollama-host";
import type { PullProgress } from "../provider";
import { findConda, installCommand, installedOllama, installOllama } from "./install-ollama";
import { ollamaFolder } from "./ollama-folder";
import { startOllama } from "./start-ollama";
import { step } from "./step";

export interface EnsureOllamaOptions {
  ollamaHost: string | undefined;
  dataDir: string;
  /** Whether to install Ollama into the data directory when there is none. */
  install: boolean;
  report: (progress: PullProgress) => void;
}

export interface EnsuredOllama {
  /** `missing`: there is none to start. `unreachable`: it is elsewhere and silent, or would not start. */
  state: "running" | "started" | "missing" | "unreachable";
  /** What to do about it. Null when Ollama answers. */
  advice: string | null;
  /** Ends an Ollama that this call started, and no other. It also ends with this process. */
  stop(): Promise<void>;
}

/** Uses a running Ollama, or starts one. Throws only an `InputError`, for an address that cannot be read. */
export async function ensureOllama(options: EnsureOllamaOptions): Promise<EnsuredOllama> {
  const host = parseOllamaHost(options.ollamaHost);
  const health = await checkHealth(host, null);
  if (health.reachable) return notOurs("running", null);
  if (!host.loopback) return notOurs("unreachable", health.problem);

  const folder = ollamaFolder(options.dataDir);
  // The one in the data directory comes first, because the models that were set up are in its care.
  let program = installedOllama(folder) ?? which.sync("ollama", { nothrow: true });
  if (!program) {
    const byHand = `Install it with: ${installCommand(process.platform)}`;
    const conda = options.install ? findConda() : null;
    if (!conda) return notOurs("missing", `Ollama is not installed. ${byHand}`);
    try {
      program = await installOllama(conda, folder, options.report);
    } catch (error) {
      return notOurs(
        "missing",
        `Ollama could not be installed from conda-forge (${lastWords(error)}). ${byHand}`,
      );
    }
  }

  options.report(step("Starting Ollama"));
  try {
    const server = await startOllama({
      program,
      host,
      folder,
      contained: program === installedOllama(folder),
    });
    return { state: "started", advice: null, stop: server.stop };
  } catch (error) {
    // Another process may have started one in the same moment, and taken the port.
    if ((await checkHealth(host, null)).reachable) return notOurs("running", null);
    return notOurs("unreachable", error instanceof Error ? error.message : String(error));
  }
}

function notOurs(state: EnsuredOllama["state"], advice: string | null): EnsuredOllama {
  return { state, advice, stop: async () => {} };
}

function lastWords(error: unknown): string {
  const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
  return excerpt(lines.at(-1) ?? "", 300);
}
