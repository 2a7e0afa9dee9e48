import type { ToolStep } from "../../case/transcript";
import { type Fields, fieldsOf, parsed, stringOf, textOf } from "../../parse/loose-json";

type Result = NonNullable<ToolStep["result"]>;

function withCode(text: string, code: unknown): Result {
  return Number.isInteger(code) ? { text, exitCode: Number(code) } : { text };
}

/** A tool's output without Codex's header. `command` is the id of a command that has not ended. */
export function resultOf(output: unknown): { result: Result; command?: string } {
  const text = textOf(fieldsOf(output).content ?? output);
  if (text.startsWith('{"output":')) {
    const older = fieldsOf(parsed(text));
    if (older.metadata) return { result: withCode(textOf(older.output), fieldsOf(older.metadata).exit_code) };
  }
  const header = /^(?:Chunk ID|Wall time|Exit code): (?:.*\n){1,6}?Output:\n?/.exec(text)?.[0];
  if (!header)
    return {
      result: { text, ...(/^(?:apply_patch verification failed|aborted)/.test(text) && { isError: true }) },
    };
  const code = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  return {
    result: withCode(text.slice(header.length), code && Number(code)),
    command: /^Process running with session ID (\d+)/m.exec(header)?.[1],
  };
}

/** The call that a completed item stands for, as the model would have made it outside a script. */
export function stepOf(item: Fields): Omit<ToolStep, "type"> | null {
  const isError = item.status !== "completed";
  if (item.type === "CommandExecution") {
    const words = Array.isArray(item.command) ? item.command.map(String) : [];
    const cmd = /^-(?:l?c|Command)$/.test(words.at(-2) ?? "") ? words.at(-1) : words.join(" ");
    return {
      name: "exec_command",
      arguments: { cmd, workdir: stringOf(item.cwd)?.replace("file://", "") },
      result: { ...withCode(textOf(item.aggregated_output), item.exit_code), isError },
    };
  }
  if (item.type === "FileChange") {
    const files = Object.entries(fieldsOf(item.changes)).map(([path, change]) =>
      patchOf(path, fieldsOf(change)),
    );
    return {
      name: "apply_patch",
      arguments: `*** Begin Patch\n${files.join("")}*** End Patch`,
      result: { text: textOf(item.stdout) + textOf(item.stderr), isError },
    };
  }
  if (item.type !== "McpToolCall") return null;
  const result = fieldsOf(item.result);
  return {
    name: `mcp__${item.server}__${item.tool}`,
    arguments: item.arguments,
    result: {
      text: textOf(result.content ?? fieldsOf(item.error).message),
      isError: isError || result.isError === true,
    },
  };
}

function patchOf(path: string, change: Fields): string {
  if (change.type === "delete") return `*** Delete File: ${path}\n`;
  if (change.type === "add")
    return `*** Add File: ${path}\n${textOf(change.content).trimEnd().replace(/^/gm, "+")}\n`;
  const move = change.move_path ? `*** Move to: ${change.move_path}\n` : "";
  return `*** Update File: ${path}\n${move}${textOf(change.unified_diff).trimEnd()}\n`;
}
