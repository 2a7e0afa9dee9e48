import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { excerpt } from "@crosscheck/core/text/format";
import { checkHealth } from "../ollama/ask";
import type { OllamaHost } from "../ollama/ollama-host";
import type { OllamaFolder } from "./ollama-folder";

export interface SupervisedProcess {
  running(): boolean;
  /** Resolves once the program has ended. */
  stop(): Promise<void>;
}

/**
 * Runs the program until its standard input closes. The system closes that pipe however the parent
 * ends, so even `kill -9` leaves nothing behind, and no process id has to be trusted after a restart.
 * The program leads a process group, which lets the last signal reach its children too.
 */
const keeper = `
const [program, ...args] = process.argv.slice(1);
const child = require("node:child_process").spawn(program, args, {
  stdio: ["ignore", 1, 2], detached: process.platform !== "win32", windowsHide: true,
});
const end = () => {
  try { process.kill(-child.pid, "SIGKILL"); } catch {}
  process.exit();
};
const stop = () => { child.kill(); setTimeout(end, 5000); };
child.on("exit", end).on("error", (error) => { console.error(error.message); process.exit(1); });
process.on("SIGTERM", stop).stdin.on("close", stop).resume();
`;

/** Starts a program that never outlives this process, and does not keep it alive. Its output replaces `log`. */
function startSupervised(
  command: string[],
  { env, log }: { env: NodeJS.ProcessEnv; log: string },
): SupervisedProcess {
  const output = openSync(log, "w");
  // Detached, so that Ctrl-C reaches only this process, which can finish its calls first.
  const child = spawn(process.execPath, ["--input-type=commonjs", "--eval", keeper, "--", ...command], {
    env,
    stdio: ["pipe", output, output],
    detached: true,
    windowsHide: true,
  });
  closeSync(output);
  child.unref();

  let running = true;
  const ended = new Promise((resolve) => child.once("exit", resolve).once("error", resolve)).then(() => {
    running = false;
  });
  return {
    running: () => running,
    stop() {
      child.ref();
      child.stdin?.destroy();
      return ended;
    },
  };
}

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
