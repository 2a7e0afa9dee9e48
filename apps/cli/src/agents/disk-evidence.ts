import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import type { DiskEvidence } from "@crosscheck/core/verifiers/agent-claims/agent-claim";

/**
 * What the disk and git show. A report's path may start from any of `folders`, of which the first is the project.
 * `since` is when the work began, where that is known. A hook has half a second, so git gets little of it.
 */
export function diskEvidence(
  folders: [string, ...string[]],
  since: number | null,
  gitMs = 200,
): DiskEvidence {
  const [project] = folders;
  const git = (args: string[], cwd = project): string | undefined => {
    const { status, stdout } = spawnSync("git", args, {
      cwd,
      encoding: "utf8",
      timeout: gitMs,
      maxBuffer: 2 ** 25,
    });
    return status === 0 ? stdout : undefined;
  };
  let listing: { files: string[] | undefined } | undefined;
  const listed = (): string[] | undefined => {
    listing ??= { files: git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?.split("\0") };
    return listing.files;
  };

  function stateOf(paths: string[]): "changed" | "unchanged" | "present" | undefined {
    const found = paths.flatMap((path) => {
      try {
        return statSync(path);
      } catch {
        return [];
      }
    });
    if (found.length === 0) return undefined;
    if (since === null) return "present";
    // A move changes only ctime, and a folder's times do not follow its files.
    if (found.some(({ mtimeMs, ctimeMs }) => Math.max(mtimeMs, ctimeMs) >= since)) return "changed";
    return found.some((each) => each.isDirectory()) ? "present" : "unchanged";
  }

  return {
    file(written) {
      const path = written.replace(/^~(?=\/)/, homedir());
      const direct = folders.map((folder) => resolve(folder, path));
      if (isAbsolute(path)) return stateOf(direct) ?? "missing";
      if (stateOf(direct) === "changed") return "changed";
      const deeper = listed()?.filter((file) => file.endsWith(`/${path.replace(/^\.\//, "")}`));
      const state = stateOf([...direct, ...(deeper ?? []).map((file) => resolve(project, file))]);
      // Without git, a file deeper down cannot be ruled out.
      return state ?? (deeper && "missing");
    },
    hasCommit(hash) {
      if (!/^[0-9a-f]{4,64}$/i.test(hash)) return undefined;
      const found = folders.map((folder) => git(["rev-parse", `--disambiguate=${hash}`], folder));
      return found.some(Boolean) || (found.includes(undefined) ? undefined : false);
    },
  };
}
