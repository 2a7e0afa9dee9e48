import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { excerpt } from "@crosscheck/core/text/format";
import which from "which";
import { checkHealth } from "../ollama/ask";
import { parseOllamaHost } from "../ollama/ollama-host";
import type { PullProgress } from "../provider";
import { type OllamaFolder, ollamaFolder } from "./ollama-folder";
import { startOllama } from "./start-ollama";
import { step } from "./step";

/** Written last, so that an install that was cut short does not count. */
const marker = (folder: OllamaFolder) => join(folder.program, "installed");

/** The Ollama in the data directory, or null. */
export function installedOllama(folder: OllamaFolder): string | null {
  return existsSync(marker(folder)) ? programIn(folder) : null;
}

function programIn(folder: OllamaFolder): string | null {
  const places = ["bin/ollama", "bin/ollama.exe", "Library/bin/ollama.exe"];
  return places.map((place) => join(folder.program, place)).find(existsSync) ?? null;
}

/** Conda's shell set-up defines a function and a variable, and may leave the program off PATH. */
export function findConda(): string | null {
  const names = ["micromamba", "mamba", process.env.MAMBA_EXE, process.env.CONDA_EXE, "conda"];
  return names.map((name) => name && which.sync(name, { nothrow: true })).find(Boolean) ?? null;
}

/** Installs conda-forge's build and returns the program's path. */
export async function installOllama(
  conda: string,
  folder: OllamaFolder,
  report: (progress: PullProgress) => void,
): Promise<string> {
  report(step(`Installing Ollama from conda-forge with ${basename(conda)}`));
  await rm(folder.program, { recursive: true, force: true });
  await mkdir(folder.packages, { recursive: true });
  // Left to itself the solver may pick a CUDA build, which is gigabytes larger.
  const args = ["create", "--yes", "--quiet", "--prefix", folder.program];
  args.push("--override-channels", "--channel", "conda-forge", "ollama=*=cpu*");
  try {
    await promisify(execFile)(conda, args, {
      env: { ...process.env, CONDA_PKGS_DIRS: folder.packages },
      maxBuffer: 64 * 1024 * 1024,
    });
  } finally {
    await rm(folder.packages, { recursive: true, force: true });
  }
  const program = programIn(folder);
  if (!program) throw new Error(`The package put no ollama program in ${folder.program}`);
  await writeFile(marker(folder), "");
  return program;
}

export function installCommand(platform: NodeJS.Platform): string {
  if (platform === "darwin") return "brew install ollama";
  if (platform === "win32") return "winget install Ollama.Ollama";
  return "curl -fsSL https://ollama.com/install.sh | sh";
}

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
