import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Agent } from "@crosscheck/core/input/transcripts/turn";
import { InputError } from "@crosscheck/core/input-error";
import { agentFolders } from "./agent-folders";
import { withHook } from "./hook-settings";

export function setHook(action: "install" | "uninstall", agent: Agent, options: { global?: boolean }): void {
  const { home, project, settings, event } = agentFolders[agent];
  const path = resolve(options.global ? home() : project, settings);
  const isInstalling = action === "install";
  let isChanged: boolean;
  try {
    // A link stays a link, and one that leads nowhere is refused.
    const target = lstatSync(path, { throwIfNoEntry: false }) ? realpathSync(path) : null;
    const before = target
      ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(target))
      : "";
    const after = withHook(before, event, isInstalling ? hookCommand() : null);
    isChanged = after !== before;
    if (isChanged) replaceFile(target ?? path, after);
  } catch (error) {
    throw new InputError(
      `${path} was left as it is: ${(error as Error).message}. Mend that and run this again.`,
    );
  }
  if (!isChanged) console.log(`The hook is ${isInstalling ? "already" : "not"} in ${path}.`);
  else console.log(isInstalling ? `Added the hook to ${path}.` : `Removed the hook from ${path}.`);
  if (isChanged && isInstalling && agent === "codex")
    console.log("Codex runs it once you have trusted it: type /hooks there.");
}

/** By name where the agent will find it, so that a project's settings suit the whole team. */
function hookCommand(): string {
  // npx and npm's scripts add folders that the agent will not have.
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder && !folder.includes("node_modules"));
  const quoted = (word: string): string =>
    process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  const program = folders.some((folder) => existsSync(join(folder, "crosscheck")))
    ? "crosscheck"
    : [process.execPath, realpathSync(process.argv[1] ?? "")].map(quoted).join(" ");
  // Agents take exit code 2 for a block, and a Crosscheck that is too old to have the hook ends with it.
  return `${program} hook run || exit 1`;
}

/** A crash or a full disk leaves the old file whole. */
function replaceFile(path: string, text: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporary, text, { mode, flush: true });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
