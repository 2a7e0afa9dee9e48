import type { Command } from "commander";
import { createProgram } from "../../apps/cli/src/program";
import { code, page, plain, table } from "./markdown";

function sections(command: Command, name: string): string[] {
  const help = command.createHelp();
  const shown = help.visibleCommands(command);
  if (command.commands.length > 0)
    return command.commands
      .filter((child) => shown.includes(child))
      .flatMap((child) => sections(child, `${name} ${child.name()}`.trim()));
  const rows = [
    ...help.visibleArguments(command).map((one) => [code(one.name()), help.argumentDescription(one)]),
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map((one) => [code(one.flags), `${help.optionDescription(one)}${one.mandatory ? " (required)" : ""}`]),
  ];
  return [
    `## ${name}`,
    `${code(`crosscheck ${name} ${command.usage()}`)}: ${plain(command.description())}.`,
    table(["Argument or flag", "Meaning"], rows),
  ];
}

export function commandsPage(): string {
  return page("Commands", [
    "[Command line](../command-line.md) has examples and the exit codes.",
    ...sections(createProgram(), ""),
  ]);
}
