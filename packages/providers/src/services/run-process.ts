import { spawn } from "node:child_process";
import { once } from "node:events";
import { onAbort } from "../on-abort";
import { readLimited } from "./read-reply";

export interface ProcessRequest {
  /** A line for the shell, or a program and its arguments, which no shell reads. */
  command: string | string[];
  cwd: string;
  input: string;
  env?: NodeJS.ProcessEnv;
  /** Standard output then joins `stderr`, however long it is. */
  isLog?: boolean;
}

export interface ProcessEnd {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  /** Only its end. */
  stderr: string;
}

const keptCharacters = 2000;

/** Runs a command in a process group of its own, which ends with it, with the signal and with this process. */
export async function runProcess(
  { command, cwd, input, env, isLog }: ProcessRequest,
  signal: AbortSignal,
): Promise<ProcessEnd> {
  signal.throwIfAborted();
  const detached = process.platform !== "win32";
  const [program = "", ...given] = [command].flat();
  const child = spawn(program, given, { cwd, env, detached, shell: typeof command === "string" });
  const stop = (): void => {
    try {
      if (detached && child.pid) process.kill(-child.pid, "SIGKILL");
      else child.kill();
    } catch {
      // It has ended by itself.
    }
  };
  running.add(stop);
  const unlisten = onAbort(signal, () => {
    // Something that left the group could hold them open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    stop();
  });
  let stderr = "";
  for (const stream of isLog ? [child.stdout, child.stderr] : [child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-keptCharacters);
    });
  }
  // A command need not read its input.
  child.stdin.on("error", () => {}).end(input);
  // What it left running would hold its output open.
  child.on("exit", stop);
  try {
    const [stdout, [code]] = await Promise.all([
      isLog ? "" : readLimited(child.stdout),
      once(child, "close"),
    ]);
    return { code, stdout, stderr };
  } finally {
    if (child.exitCode === null && child.signalCode === null) stop();
    running.delete(stop);
    unlisten();
  }
}

const running = new Set<() => void>();
process.on("exit", () => {
  for (const stop of running) stop();
});
