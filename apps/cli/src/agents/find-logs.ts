import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "@crosscheck/core/input-error";
import { agentFolders } from "./agent-folders";

/** The files that may be logs, in the given places or else in every agent's own. */
export function findLogs(paths: string[], unreadable: (path: string, error: Error) => void): string[] {
  function inside(folder: string): string[] {
    try {
      return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return entry.name === "node_modules" ? [] : inside(path);
        return /\.jsonl(?:\.zst)?$/.test(entry.name) && (entry.isFile() || entry.isSymbolicLink())
          ? path
          : [];
      });
    } catch (error) {
      unreadable(folder, error as Error);
      return [];
    }
  }

  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new InputError(`There is no file or folder ${missing}.`);
  const places =
    paths.length > 0
      ? paths
      : Object.values(agentFolders).flatMap(({ home, logs }) =>
          logs.map((name) => join(home(), name)).filter(existsSync),
        );
  const found = places
    .map((path) => resolve(path))
    .flatMap((path) => (statSync(path).isDirectory() ? inside(path) : path));
  return [...new Set(found)].sort();
}
