import { spawn } from "node:child_process";
import { excerpt } from "@crosscheck/core/text/format";
import { commandId } from "@crosscheck/core/verifiers/command/command-id";
import type { Observation, Verifier } from "@crosscheck/core/verifiers/verifier";
import { secretsOf } from "@crosscheck/providers/endpoint";
import { environmentEndpoints } from "@crosscheck/providers/environment-endpoints";
import { hideKey } from "@crosscheck/providers/hide-key";
import { z } from "zod";

export interface CommandSetting {
  command: string;
  /** Runs `use` with the folder that holds the work. */
  inFolder<T>(use: (folder: string) => Promise<T>): Promise<T>;
  signal: AbortSignal;
}

interface Exit {
  /** Null when the command was stopped. */
  code: number | null;
  /** The end of what it printed. */
  output: string;
}

const limitMinutes = 10;
const keptCharacters = 2000;
/** What a shell answers when it cannot find or start the command. */
const notRun = [126, 127, 9009];

/** The user's own check. The command is a flag's value and no option, so no case and no model can set it. */
export function commandVerifier(setting: CommandSetting): Verifier<Record<string, never>> {
  const shown = `\`${excerpt(setting.command, 80)}\``;
  return {
    id: commandId,
    title: "Command",
    summary: "Runs a command in the workspace, with the deliverable on its standard input.",
    options: z.strictObject({}),
    withoutDeliverable: true,
    describe: () => `a successful run of ${shown}`,
    async verify({ deliverable }) {
      const exit = await setting.inFolder((folder) => execute(setting, folder, deliverable.text));
      return { findings: [{ expected: 0, observed: exit.code, file: null, ...observe(shown, exit) }] };
    },
  };
}

function observe(shown: string, { code, output }: Exit): Observation {
  if (code === null)
    return {
      status: "inconclusive",
      message: `${shown} was stopped, or ran for over ${limitMinutes} minutes`,
    };
  const measured = `exit code ${code}`;
  if (code === 0) return { status: "passed", message: `${shown} succeeded`, measured };
  const lastLine = excerpt(output.trim().split("\n").at(-1) ?? "", 160);
  const detail = lastLine ? `: ${lastLine}` : "";
  if (notRun.includes(code))
    return { status: "inconclusive", message: `${shown} could not be run${detail}`, measured };
  const repair = `${shown} must succeed, but it exited with ${code}. Its output ended with:\n${output.trim()}`;
  return { status: "failed", message: `${shown} exited with ${code}${detail}`, measured, repair };
}

/** The command inherits the environment, and what it prints goes into reports and to the model. */
export function withoutKeys(output: string): string {
  const keys = environmentEndpoints(process.env).flatMap(secretsOf);
  return keys.reduce((text, key) => hideKey(text, key), output);
}

function execute({ command, signal }: CommandSetting, cwd: string, input: string): Promise<Exit> {
  // A process group of its own, so that stopping the command stops what it started.
  const grouped = process.platform !== "win32";
  const child = spawn(command, { cwd, shell: true, detached: grouped });
  const stop = (): void => {
    try {
      if (grouped && child.pid) process.kill(-child.pid, "SIGKILL");
      else child.kill();
    } catch {
      // It has ended by itself.
    }
  };
  const timer = setTimeout(stop, limitMinutes * 60_000);
  signal.addEventListener("abort", stop);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-keptCharacters);
    });
  }
  // A command need not read its input.
  child.stdin.on("error", () => {}).end(input);
  return new Promise<Exit>((resolve, reject) => {
    // What it left running would hold its output open.
    child.on("error", reject).on("exit", stop);
    child.on("close", (code) => resolve({ code, output: withoutKeys(output) }));
  }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  });
}
