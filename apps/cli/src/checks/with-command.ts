import type { Case } from "@crosscheck/core/case/case";
import { InputError } from "@crosscheck/core/input-error";
import { commandId } from "@crosscheck/core/verifiers/command/command-id";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { type CommandSetting, commandVerifier } from "./command-verifier";

/** The case and the verifiers to run it with, given what `--command` says. */
export function withCommand(
  input: Case,
  command: string | undefined,
  setting: Omit<CommandSetting, "command">,
  known: Registry,
): { input: Case; verifiers: Registry } {
  if (input.checks?.some(({ verifier }) => verifier === commandId)) {
    throw new InputError("A case may not name the command verifier. Give the command with --command.");
  }
  if (command === undefined) return { input, verifiers: known };
  if (command.trim() === "") throw new InputError("--command is empty. Give the command to run.");
  // "All tests pass" is held against this finding.
  const at = known.findIndex(({ aboutClaims }) => aboutClaims);
  return {
    input: { ...input, checks: [...(input.checks ?? []), { verifier: commandId, tell: true }] },
    verifiers: known.toSpliced(at, 0, commandVerifier({ ...setting, command })),
  };
}
