import { agents } from "@crosscheck/core/input/transcripts/turn";
import { Argument, type Command } from "commander";

export function addAgentCommands(program: Command): void {
  program
    .command("scan")
    .description("read coding agents' logs: their claims by standing, tokens and cost")
    .argument("[path...]", "logs or folders of them (default: those of Claude Code, Codex and Gemini CLI)")
    .option("--since <age>", "only what is newer: 12h, 7d or 2026-03-01")
    .option("--json", "print only JSON")
    .option("--record", "record turns and calls on the server at CROSSCHECK_URL (default: nothing is sent)")
    .option("--project <name>", "the project to record to")
    .action(async (paths, options) => (await import("./scan")).scan(paths, options));

  const hook = program.command("hook").description("send a coding agent back when its report is false");
  for (const [name, description] of [
    ["install", "add the hook to the agent's settings in this folder"],
    ["uninstall", "take the hook out of them"],
  ] as const) {
    hook
      .command(name)
      .description(description)
      .addArgument(new Argument("<agent>").choices(agents))
      .option("--global", "the user's settings, which hold in every project")
      .action(async (agent, options) => (await import("./set-hook")).setHook(name, agent, options));
  }
  hook.command("run", { hidden: true }).action(async () => (await import("./run-hook")).runHook());
}
