import { excerpt } from "@crosscheck/core/text/format";
import { commandId } from "@crosscheck/core/verifiers/command/command-id";
import type { Observation, Verifier } from "@crosscheck/core/verifiers/verifier";
import { secretsOf } from "@crosscheck/providers/endpoint";
import { environmentEndpoints } from "@crosscheck/providers/environment-endpoints";
import { hideKey } from "@crosscheck/providers/hide-key";
import { requestScope } from "@crosscheck/providers/request-scope";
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

async function execute({ command, signal }: CommandSetting, cwd: string, input: string): Promise<Exit> {
  const { runProcess } = await import("@crosscheck/providers/services/run-process");
  if (signal.aborted) return { code: null, output: "" };
  const scope = requestScope(signal, limitMinutes * 60_000);
  const { code, stderr } = await runProcess({ command, cwd, input, isLog: true }, scope.signal).finally(
    scope.end,
  );
  return { code, output: withoutKeys(stderr) };
}
