import { InputError } from "@crosscheck/core/input-error";
import type { CommandService } from "@crosscheck/core/targets/named-targets";
import { filler, namesIn } from "./fill-request";
import { credentialName } from "./http-service";
import { readServiceReply } from "./read-reply";
import { type ProcessRequest, runProcess } from "./run-process";
import { type Service, ServiceFailure } from "./service-model";

/** Its standard input is the task or, for a conversation, the messages as JSON. */
export function commandService(service: CommandService, cwd: string, env: NodeJS.ProcessEnv): Service {
  const { command } = service;
  const [program, ...given] = [command].flat();
  const [misplaced] = namesIn(program);
  if (misplaced !== undefined)
    throw new InputError(
      `{{${misplaced}}} would be run as code here. Give the command as a list, with variables only in its arguments: [python, app.py, "{{${misplaced}}}"].`,
    );
  return {
    takes: ["task", ...namesIn(given)],
    secrets: environmentSecrets(env),
    async send(input, signal) {
      const fill = filler(input);
      const filled = typeof command === "string" ? command : command.map((part) => fill.text(part));
      const text = input.isConversation ? fill.text("{{messages}}") : input.task;
      return readServiceReply(await outputOf({ command: filled, cwd, env, input: text }, signal), service);
    },
  };
}

/** A command inherits the environment, and what it prints goes into reports. */
export function environmentSecrets(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).flatMap(([name, value = ""]) =>
    credentialName.test(name.replace(/author/i, "")) && /^[^/\s]\S{11,}$/.test(value) ? value : [],
  );
}

/** What a command printed, less its last line break. Throws a `ServiceFailure` unless it exits with 0. */
export async function outputOf(request: ProcessRequest, signal: AbortSignal): Promise<string> {
  const { code, stdout, stderr } = await runProcess(request, signal);
  if (code === 0) return stdout.replace(/\r?\n$/, "");
  const said = stderr.trim().replace(/\s+/g, " ").slice(-300);
  const ending = code === null ? "was ended by a signal" : `exited with code ${code}`;
  throw new ServiceFailure(`${ending}${said && `: ${said}`}`);
}
