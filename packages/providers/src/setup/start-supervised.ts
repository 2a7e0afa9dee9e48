import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";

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
export function startSupervised(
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
