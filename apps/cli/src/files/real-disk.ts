import { homedir } from "node:os";
import { resolve } from "node:path";
import type { WorkspaceView } from "@crosscheck/core/case/workspace";
import { listDiskFiles, readDiskFile } from "./disk-file";

/** The disk as a shell in the working folder sees it. It is only read. */
export function realDisk(since: number, encoding?: string): WorkspaceView {
  const locate = (path: string): string =>
    resolve(path.trim().replace(/^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[/\\])/, homedir));
  let listing: Promise<string[]> | undefined;
  return {
    locate,
    read: (path) => readDiskFile(locate(path), locate(path), since, encoding),
    list() {
      listing ??= listDiskFiles(".", since, 2).then((paths) => paths.map((path) => resolve(path)));
      return listing;
    },
  };
}
